package cubekeeper.app;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import cubekeeper.failure.ErrorCode;
import cubekeeper.failure.Failure;
import cubekeeper.run.PastRun;
import cubekeeper.run.Report;
import cubekeeper.run.RunResult;
import cubekeeper.run.Status;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The JSON form of a run's result, and of any failure. */
public record Outcome(
        @Nullable Long run,
        @Nullable String job,
        Status status,
        @JsonUnwrapped @Nullable Report report,
        List<String> warnings,
        @Nullable Problem error) {

    public record Problem(ErrorCode code, String message, String next) {
        static Problem of(Failure failure) {
            return new Problem(failure.code(), failure.problem(), failure.nextStep());
        }
    }

    public static Outcome of(RunResult result) {
        Failure failure = result.failure();
        return new Outcome(
                result.run(),
                result.job(),
                result.status(),
                result.report(),
                result.warnings(),
                failure == null ? null : Problem.of(failure));
    }

    public static Outcome of(Failure failure) {
        return new Outcome(null, null, Status.FAILED, null, List.of(), Problem.of(failure));
    }

    /** Of a replay that had nothing left to do. */
    public static Outcome of(PastRun doneBy) {
        return new Outcome(doneBy.run(), doneBy.job(), doneBy.status(), null, List.of(), null);
    }
}
