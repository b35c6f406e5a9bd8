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

/** The runs that this instance has under way, or that wait here for their turn. */
final class Running implements AutoCloseable {
    private static final Duration TO_STOP = Duration.ofSeconds(25);

    /** {@code run} completes when the journal has it, with empty if it ended before that. */
    record Started(CompletableFuture<Optional<Long>> run, CompletableFuture<RunResult> result) {}

    private final Generations generations;
    private final Map<Cancellation, Started> active = new ConcurrentHashMap<>();
    private final Map<Cancellation, String> jobs = new ConcurrentHashMap<>();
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
        Started started = new Started(new CompletableFuture<>(), new CompletableFuture<>());
        active.put(cancellation, started);
        jobs.put(cancellation, request.job());

        new Thread(
                        () -> {
                            RunResult result;
                            try {
                                result = cancellation.within(() -> generations.with(now -> now.engine()
                                        .run(request, id -> started.run().complete(Optional.of(id)))));
                            } catch (RuntimeException | Error e) {
                                result = RunResult.unstarted(request.job(), e);
                            }
                            active.remove(cancellation);
                            jobs.remove(cancellation);
                            started.run().complete(Optional.empty());
                            started.result().complete(result);
                        },
                        "run of " + request.job())
                .start();
        return started;
    }

    /** Whether there was any. */
    boolean cancelJob(String job, Failure why) {
        List<Cancellation> found = jobs.keySet().stream()
                .filter(each -> job.equals(jobs.get(each)))
                .toList();
        found.forEach(each -> each.cancel(why));
        return !found.isEmpty();
    }

    void cancelRun(long run, Failure why) {
        active.forEach((cancellation, started) -> {
            if (started.run().getNow(Optional.empty()).equals(Optional.of(run))) {
                cancellation.cancel(why);
            }
        });
    }

    @Override
    public void close() {
        synchronized (this) {
            stopping = true;
        }
        active.keySet().forEach(each -> each.cancel(stopped()));
        Polling.until(active::isEmpty, Duration.ofMillis(20), TO_STOP);
    }
}
