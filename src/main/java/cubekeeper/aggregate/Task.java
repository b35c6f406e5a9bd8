package cubekeeper.aggregate;

import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A query, and what a run does about it.
 *
 * @param skipped why it does not run; empty if it does
 * @param months those that its period steps run for
 * @param after its state once it has succeeded
 */
public record Task(Query query, String skipped, List<YearMonth> months, State before, State after) {
    /** Whether the watched table differs from what the query saw when it last succeeded. */
    boolean hasNewChanges() {
        return !before.months().equals(after.months());
    }

    /** One execution of a step. */
    record Call(Query.Part step, @Nullable YearMonth month) {}

    /**
     * The steps from the first with a period to the last run month by month, so that a month's DELETE is followed by
     * its INSERT. Those before and after them run once.
     */
    List<Call> calls() {
        List<Query.Part> steps = query.steps();
        List<Query.Part> perMonth = steps.stream().filter(Query.Part::perMonth).toList();
        int first = perMonth.isEmpty() ? 0 : steps.indexOf(perMonth.get(0));
        int end = perMonth.isEmpty() ? 0 : steps.indexOf(perMonth.get(perMonth.size() - 1)) + 1;
        List<Call> calls = new ArrayList<>();
        steps.subList(0, first).forEach(step -> calls.add(new Call(step, null)));
        months.forEach(month -> steps.subList(first, end).forEach(step -> calls.add(new Call(step, month))));
        steps.subList(end, steps.size()).forEach(step -> calls.add(new Call(step, null)));
        return calls;
    }
}
