package cubekeeper.ops;

import static java.util.Objects.requireNonNullElse;

import cubekeeper.failure.Failure;
import cubekeeper.failure.Wording;
import cubekeeper.run.PastRun;
import cubekeeper.run.Status;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Something that people should know. Its components are the webhook's JSON.
 *
 * @param event failure, recovery or overdue
 * @param job null when it is about the service itself
 */
record Alert(String event, @Nullable String job, @Nullable Long run, String subject, String message) {
    static Alert failure(PastRun run) {
        return new Alert(
                "failure",
                run.job(),
                run.run(),
                run.job() + (run.status() == Status.INTERRUPTED ? " was interrupted" : " failed"),
                "Run " + run.run() + ": "
                        + requireNonNullElse(run.message(), "Its process died or lost the warehouse."));
    }

    static Alert recovery(PastRun run) {
        return new Alert(
                "recovery",
                run.job(),
                run.run(),
                run.job() + " has recovered",
                "Run " + run.run() + ": " + run.message());
    }

    static Alert overdue(String job, Instant since) {
        return new Alert(
                "overdue",
                job,
                null,
                job + " is overdue",
                "It has not succeeded for " + Wording.time(Duration.between(since, Instant.now())) + ".");
    }

    static Alert unstarted(String job, Failure why) {
        return new Alert("failure", job, null, job + " could not start", why.problem() + "\n" + why.nextStep());
    }

    static Alert outage(@Nullable Failure why) {
        return why == null
                ? new Alert("recovery", null, null, "The service has recovered", "It reaches the warehouse again.")
                : new Alert("failure", null, null, "The service cannot work", why.problem() + "\n" + why.nextStep());
    }
}
