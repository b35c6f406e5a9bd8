package cubekeeper.load;

import cubekeeper.period.DayRange;
import cubekeeper.period.Days;
import cubekeeper.period.MonthRange;
import cubekeeper.run.RunOptions;
import cubekeeper.run.RunRequest;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Which days a load reads and which it replaces.
 *
 * @param read rows of other days are passed over
 * @param replaced whether or not the source has rows for them
 * @param replacesMonthsWithRows whether each month for which the source has rows is replaced too
 * @param expired days past the retention, whose rows are deleted
 * @param catchesUp whether the target then holds all that the source does
 */
record Window(
        Days read, Days replaced, boolean replacesMonthsWithRows, Days expired, boolean catchesUp, String description) {

    /** Keys below it stand for "unknown", and never expire. */
    static final LocalDate FIRST_USABLE = MonthRange.USABLE.firstDay();

    /**
     * What an incremental load has found out.
     *
     * @param latestDay the target's latest day that is not in the future; null for an empty target
     * @param editedMonths older ones in which the source differs
     */
    record Watermark(@Nullable LocalDate latestDay, Set<YearMonth> editedMonths) {}

    /** {@code watermark} is asked only when it is needed. */
    static Window of(RunRequest request, Supplier<Watermark> watermark) {
        LoadJob job = LoadJob.of(request);
        Window window = unbounded(job, request.options(), watermark);
        if (job.retentionMonths() == null) {
            return window;
        }
        LocalDate cutoff = YearMonth.from(request.time())
                .minusMonths(job.retentionMonths() - 1L)
                .atDay(1);
        DayRange kept = new DayRange(cutoff, LocalDate.MAX);
        return new Window(
                window.read.within(kept),
                window.replaced.within(kept),
                window.replacesMonthsWithRows,
                Days.of(new DayRange(FIRST_USABLE, cutoff)),
                window.catchesUp,
                window.description + "; delete the rows before " + cutoff);
    }

    /** All that it replaces, once the source's months are known. */
    Days replacedGiven(Set<YearMonth> monthsWithRows) {
        return replacesMonthsWithRows ? replaced.plus(Days.ofMonths(monthsWithRows)) : replaced;
    }

    private static Window unbounded(LoadJob job, RunOptions options, Supplier<Watermark> watermark) {
        Days asked = options.days();
        if (job.mode() == LoadJob.Mode.APPEND) {
            return new Window(Days.ALL, Days.NONE, false, Days.NONE, false, "add the new files");
        }
        if (job.dateColumn() == null) {
            return replacing(Days.ALL, false, "replace the whole table");
        }
        if (job.mode() == LoadJob.Mode.REPLACE) {
            String bounds = asked.equals(Days.ALL) ? "" : ", " + asked;
            return new Window(asked, Days.NONE, true, Days.NONE, false, "replace the source's months" + bounds);
        }
        if (!asked.equals(Days.ALL)) {
            Days dated = asked.within(new DayRange(FIRST_USABLE, LocalDate.MAX));
            return replacing(dated, false, "replace " + dated);
        }
        Watermark found = watermark.get();
        if (found.latestDay() == null) {
            return new Window(Days.ALL, Days.NONE, true, Days.NONE, true, "initial load");
        }
        Days again = Days.of(new DayRange(found.latestDay().minusDays(job.lookbackDays()), LocalDate.MAX))
                .plus(Days.ofMonths(found.editedMonths()));
        return replacing(again, true, "replace " + again);
    }

    private static Window replacing(Days days, boolean catchesUp, String description) {
        return new Window(days, days, false, Days.NONE, catchesUp, description);
    }
}
