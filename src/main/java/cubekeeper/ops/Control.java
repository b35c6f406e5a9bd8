package cubekeeper.ops;

import static java.util.Objects.requireNonNull;

import cubekeeper.app.Settings;
import cubekeeper.cube.CubeJob;
import cubekeeper.cube.LogRow;
import cubekeeper.cube.PartitionLog;
import cubekeeper.failure.ErrorCode;
import cubekeeper.failure.Failure;
import cubekeeper.run.Cause;
import cubekeeper.run.History;
import cubekeeper.run.PastRun;
import cubekeeper.run.Preview;
import cubekeeper.run.Replays;
import cubekeeper.run.RunOptions;
import cubekeeper.run.RunRequest;
import cubekeeper.run.Status;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What an operator can see and do, through JMX and through the API alike. {@code by} says which. */
record Control(Generations generations, Running running, Health health, Consumer<String> log, String by) {
    /** A replay either starts a run, or finds that one has done the work. */
    record Replayed(
            Running.@Nullable Started started, @Nullable PastRun doneBy) {}

    Settings settings() {
        return generations.settings();
    }

    List<JobView> jobs() {
        return ask(now -> JobView.of(now, now.settings().jobs().keySet(), health.started()));
    }

    JobView job(String typed) {
        return ask(now -> JobView.of(now, List.of(now.settings().jobName(typed)), health.started())
                .get(0));
    }

    List<LogRow> partitions(String typed) {
        return ask(now -> now.settings().job(typed).settings() instanceof CubeJob cube
                ? new PartitionLog(now.warehouse()).rowsOf(cube)
                : List.of());
    }

    List<PastRun> runs(@Nullable String typed, int most, long before) {
        return ask(now ->
                now.history().latest(typed == null ? null : now.settings().jobName(typed), most, before));
    }

    History.Details details(long run) {
        return ask(now -> now.history().details(run));
    }

    Preview plan(String job, RunOptions options) {
        return ask(now -> now.engine().preview(now.settings().request(job, options, Instant.now())));
    }

    Running.Started run(String job, RunOptions options) {
        return start(ask(now -> now.settings().request(job, options, Instant.now())));
    }

    Replayed replay(long run, RunRequest.IfUnknown ifUnknown, boolean allowShrink) {
        Replays.Rest rest = ask(now -> new Replays(now.history())
                .restOf(now.history().run(run), now.settings().jobSettings(), ifUnknown, allowShrink));
        return rest instanceof Replays.Left left
                ? new Replayed(start(left.request()), null)
                : new Replayed(null, ((Replays.Done) rest).by());
    }

    /** Throws if the run was refused or never reached the journal. */
    static long idOf(Running.Started started) {
        return started.run()
                .join()
                .orElseThrow(() -> requireNonNull(started.result().join().failure()));
    }

    void cancelJob(String typed) {
        JobView job = job(typed);
        boolean any = running.cancelJob(job.job(), Failure.cancelled("through " + by));
        if (job.running()) {
            cancel(requireNonNull(job.lastRun()));
        } else if (!any) {
            throw notRunning("The job '" + job.job() + "'");
        }
    }

    void cancelRun(long id) {
        PastRun run = ask(now -> now.history().run(id));
        if (run.status() != Status.RUNNING) {
            throw notRunning("Run " + id);
        }
        cancel(run);
    }

    void pause(String typed, boolean paused) {
        String job = settings().jobName(typed);
        ask(now -> {
            new Pauses(now.warehouse()).set(job, paused);
            return true;
        });
        log.accept("[" + job + "] " + (paused ? "Paused" : "Resumed") + " through " + by);
    }

    /** One of another process hears of it through the journal. */
    private void cancel(PastRun run) {
        running.cancelRun(run.run(), Failure.cancelled("through " + by));
        generations.use(now -> now.history().askToCancel(run, by));
    }

    private Running.Started start(RunRequest request) {
        return running.start(request.causedBy(new Cause(by, null)));
    }

    /** Without the warehouse it fails at once, not after the pool's time-out. */
    private <T> T ask(Function<Generations.Generation, T> question) {
        health.requireReady();
        try {
            return generations.with(question);
        } catch (RuntimeException e) {
            throw Failure.of(e).reworded(settings().mask()::hide);
        }
    }

    private static Failure notRunning(String what) {
        return new Failure(ErrorCode.USAGE, what + " is not running.", "There is nothing to cancel.");
    }
}
