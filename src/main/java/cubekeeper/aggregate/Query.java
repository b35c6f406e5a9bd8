package cubekeeper.aggregate;

import cubekeeper.period.DayKeys;
import cubekeeper.period.DayRange;
import cubekeeper.warehouse.Script;
import cubekeeper.warehouse.TypedName;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A row of the driver table, with its steps in order.
 *
 * @param server empty, or a name that may be that of a connection
 * @param table the one that it writes, as far as the driver table says
 */
record Query(
        int id,
        String description,
        boolean active,
        boolean repeatable,
        Frequency frequency,
        String server,
        TypedName table,
        List<Part> steps) {

    static final Set<String> PARAMETERS = Set.of("period_start", "period_end", "period_start_key", "period_end_key");

    /** One of its steps. */
    record Part(int sequence, Script script, boolean perMonth) {
        Part(int sequence, Script script) {
            this(sequence, script, script.hasParameters());
        }
    }

    enum Frequency {
        EVERY_RUN,
        WEEKLY,
        MONTHLY;

        /** Due from the first run of each week or month until it succeeds, so one that was missed is made up. */
        boolean isDue(@Nullable LocalDate succeededOn, LocalDate today) {
            LocalDate start = this == WEEKLY ? today.with(ChronoField.DAY_OF_WEEK, 1) : today.withDayOfMonth(1);
            return this == EVERY_RUN || succeededOn == null || succeededOn.isBefore(start);
        }
    }

    /** The month's bounds. Its end is the first day of the next. */
    static Map<String, Object> parametersOf(YearMonth month) {
        DayRange days = DayRange.of(month);
        return Map.of(
                "period_start", days.from(),
                "period_end", days.before(),
                "period_start_key", DayKeys.of(days.from()),
                "period_end_key", DayKeys.of(days.before()));
    }

    /** Its name in the journal. */
    String work() {
        return "query " + id;
    }

    boolean isPerMonth() {
        return steps.stream().anyMatch(Part::perMonth);
    }
}
