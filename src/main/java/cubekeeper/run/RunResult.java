package cubekeeper.run;

import static java.util.stream.Collectors.joining;

import cubekeeper.failure.Failure;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a run ended.
 *
 * @param run its id, unless it failed before the journal could be reached
 */
public record RunResult(
        @Nullable Long run,
        String job,
        @Nullable Report report,
        List<String> warnings,
        @Nullable Failure failure) {

    public static RunResult unstarted(String job, Throwable thrown) {
        return new RunResult(null, job, null, List.of(), Failure.of(thrown));
    }

    public Status status() {
        return Status.after(failure);
    }

    /** What the journal keeps of it. */
    public String message() {
        String outcome = report == null ? "" : report.summary();
        if (failure != null) {
            outcome = failure.problem() + "\n" + failure.nextStep();
        }
        return outcome
                + warnings.stream().map(warning -> "\nWarning: " + warning).collect(joining());
    }
}
