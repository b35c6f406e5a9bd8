package cubekeeper.ops;

import cubekeeper.failure.Cancellation;
import cubekeeper.failure.ErrorCode;
import cubekeeper.failure.Failure;
import cubekeeper.failure.Polling;
import cubekeeper.run.RunRequest;
import cubekeeper.run.RunResult;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongConsumer;
import java.util.function.Predicate;

/** The runs that this instance has under way, or that wait here for their turn. */
final class Running implements AutoCloseable {
    private static final Duration TO_STOP = Duration.ofSeconds(25);

    /** {@code run} completes when the journal has it, with empty if it ended before that. */
    record Started(String job, CompletableFuture<Optional<Long>> run, CompletableFuture<RunResult> result) {}

    private final Generations generations;
    private final Map<Cancellation, Started> active = new ConcurrentHashMap<>();

    private volatile boolean stopping;

    Running(Generations generations) {
        this.generations = generations;
    }

    static Failure stopped() {
        return new Failure(
                ErrorCode.STOPPED,
                "The service was stopped.",
                "Its next start, or another instance, takes the run up.");
    }

    /** Returns at once. */
    synchronized Started start(RunRequest request) {
        if (stopping) {
            throw stopped();
        }
        Cancellation cancellation = new Cancellation();
        Started started = new Started(request.job(), new CompletableFuture<>(), new CompletableFuture<>());
        active.put(cancellation, started);
        new Thread(() -> carryOut(request, cancellation, started), "run of " + request.job()).start();
        return started;
    }

    /** Whether there was any. */
    boolean cancelJob(String job, Failure why) {
        return cancel(started -> started.job().equals(job), why);
    }

    void cancelRun(long run, Failure why) {
        cancel(started -> started.run().getNow(Optional.empty()).equals(Optional.of(run)), why);
    }

    @Override
    public void close() {
        synchronized (this) {
            stopping = true;
        }
        cancel(started -> true, stopped());
        Polling.until(active::isEmpty, Duration.ofMillis(20), TO_STOP);
    }

    private void carryOut(RunRequest request, Cancellation cancellation, Started started) {
        LongConsumer admitted = id -> started.run().complete(Optional.of(id));
        RunResult result;
        try {
            result = cancellation.within(
                    () -> generations.with(now -> now.engine().run(request, admitted)));
        } catch (RuntimeException | Error e) {
            result = RunResult.unstarted(request.job(), e);
        }
        active.remove(cancellation);
        started.run().complete(Optional.empty());
        started.result().complete(result);
    }

    private boolean cancel(Predicate<Started> which, Failure why) {
        List<Cancellation> found = active.entrySet().stream()
                .filter(each -> which.test(each.getValue()))
                .map(Map.Entry::getKey)
                .toList();
        found.forEach(each -> each.cancel(why));
        return !found.isEmpty();
    }
}
