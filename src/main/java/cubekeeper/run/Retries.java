package cubekeeper.run;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import cubekeeper.failure.Failure;
import cubekeeper.failure.Polling;
import cubekeeper.failure.Wording;
import cubekeeper.warehouse.SqlFaults;
import java.time.Duration;
import java.util.Set;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangeProperty;
import org.apache.camel.Predicate;
import org.apache.commons.lang3.ObjectUtils;

/** Tells Camel's error handler when to start a job's route again, and waits before it does. */
public final class Retries implements Predicate {
    private static final Duration LONGEST_DELAY = Duration.ofMinutes(10);

    private final int most;
    private final Duration firstDelay;

    public Retries(int most, Duration firstDelay) {
        this.most = most;
        this.firstDelay = firstDelay;
    }

    /** Camel may ask more than once about one failure, so this changes nothing. */
    @Override
    public boolean matches(Exchange exchange) {
        Run run = requireNonNull(exchange.getProperty("run", Run.class));
        Failure failure = Failure.of(caught(exchange));
        boolean worthIt = failure.kind() == Failure.Kind.MISSING_KEY ? !lackedAKey(run) : isTransient(failure);
        return worthIt
                && run.retried().size() < most
                && run.request().settings().retries()
                && run.ledger().isSafeToRetry()
                && !run.cancellation().isCancelled()
                && run.locks().areStillHeld();
    }

    public static boolean isTransient(Failure failure) {
        return failure.kind() == Failure.Kind.TRANSIENT || SqlFaults.mayPass(failure);
    }

    /** Whether the server missed a key in an earlier attempt, so that this one should update every dimension. */
    public static boolean lackedAKey(Run run) {
        return run.retried().stream().anyMatch(failure -> failure.kind() == Failure.Kind.MISSING_KEY);
    }

    public void note(Exchange exchange) {
        Run run = requireNonNull(exchange.getProperty("run", Run.class));
        Failure failure = Failure.of(caught(exchange));
        // Each attempt looks for itself.
        exchange.getProperties().keySet().retainAll(Set.of("run", "request"));
        exchange.removeProperty(Exchange.EXCEPTION_CAUGHT);
        run.retryAfter(failure);
        run.warn("Attempt " + run.retried().size() + " failed. " + failure.problem());
    }

    /** The wait is a step of ours, not the handler's own delay, which could not be cancelled. */
    public void backOff(@ExchangeProperty("run") Run run, @ExchangeProperty("step") Step step) {
        int attempts = run.retried().size();
        Failure last = run.retried().get(attempts - 1);
        Duration delay = last.kind() == Failure.Kind.MISSING_KEY
                ? Duration.ZERO
                : ObjectUtils.min(
                        firstDelay.multipliedBy(1L << (attempts - 1)), ObjectUtils.max(firstDelay, LONGEST_DELAY));
        step.about("before attempt " + (attempts + 1));
        step.announce(last.problem() + "\nTrying again in " + Wording.time(delay));
        Polling.sleep(delay);
    }

    private static Exception caught(Exchange exchange) {
        return requireNonNullElseGet(
                exchange.getException(), () -> exchange.getProperty(Exchange.EXCEPTION_CAUGHT, Exception.class));
    }
}
