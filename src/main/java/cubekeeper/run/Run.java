package cubekeeper.run;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;

import cubekeeper.config.Mask;
import cubekeeper.failure.Cancellation;
import cubekeeper.failure.Failure;
import cubekeeper.warehouse.Locks;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One run under way. It travels on the exchange, and is shared by every split of it. */
public final class Run {
    private final RunRequest request;
    private final Progress progress;
    private final Cancellation cancellation = Cancellation.current();
    private final Mask mask;
    private final Instant start = Instant.now();
    private final Heartbeat heartbeat = new Heartbeat();
    private final AtomicInteger steps = new AtomicInteger();
    private final List<Failure> retried = new CopyOnWriteArrayList<>();
    private final Set<String> warnings = new CopyOnWriteArraySet<>();
    private @Nullable Long id;
    private @Nullable Locks locks;
    private @Nullable Ledger ledger;
    private @Nullable Report report;
    private volatile @Nullable Step latest;

    Run(RunRequest request, Progress progress, Mask mask) {
        this.mask = mask;
        this.request = request;
        this.progress = progress.as(text ->
                (request.cause().equals(Cause.COMMAND_LINE) ? "" : "[" + request.job() + "] ") + mask.hide(text));
    }

    public RunRequest request() {
        return request;
    }

    public long id() {
        return requireNonNull(id, "The run is not journalled yet");
    }

    /** The first run of its work: itself, unless it is a replay. */
    public long origin() {
        RunRequest.Replay replay = request.replay();
        return replay == null ? id() : replay.origin();
    }

    public Locks locks() {
        return requireNonNull(locks, "The run holds no locks yet");
    }

    public Ledger ledger() {
        return requireNonNull(ledger, "The run is not journalled yet");
    }

    public Cancellation cancellation() {
        return cancellation;
    }

    /** The failures after which it has started again. */
    public List<Failure> retried() {
        return List.copyOf(retried);
    }

    public boolean isRetrying() {
        return !retried.isEmpty();
    }

    /** Takes the locks in the order of their names, so that two runs can never each wait for the other. */
    public void awaitTurn(Stream<String> names, Step step) {
        Set<String> sorted = names.collect(toCollection(() -> new TreeSet<>(String.CASE_INSENSITIVE_ORDER)));
        if (!sorted.isEmpty()) {
            step.about(String.join(", ", sorted));
        }
        sorted.forEach(name ->
                locks().await(name, Locks.LONGEST_TURN, () -> step.announce("Waiting for another job on the " + name)));
    }

    /** Throws if it has been cancelled or has lost its locks. */
    public void requireToGoOn() {
        cancellation.check();
        locks().requireStillHeld();
    }

    public void warn(String warning) {
        warnings.add(mask.hide(warning));
    }

    /** Replaces the last one, so that a run which fails halfway still tells what it committed. */
    public void report(Report soFar) {
        report = soFar;
    }

    public RunResult result(@Nullable Throwable thrown) {
        Failure failure = thrown == null ? null : cancellation.explain(thrown).reworded(mask::hide);
        return new RunResult(id, request.job(), report, List.copyOf(warnings), failure);
    }

    void opened(long runId, Locks held, Ledger work) {
        id = runId;
        locks = held;
        ledger = work;
    }

    Heartbeat heartbeat() {
        return heartbeat;
    }

    Duration elapsed() {
        return Duration.between(start, Instant.now());
    }

    void begun(Step step) {
        latest = step;
    }

    /** The latest step, if it counts rows. */
    Optional<Step> counting() {
        return Optional.ofNullable(latest).filter(step -> step.rows() != null);
    }

    boolean isOpen() {
        return id != null;
    }

    void retryAfter(Failure failure) {
        retried.add(failure);
    }

    Progress progress() {
        return progress;
    }

    /** Steps are numbered in the order in which they begin. */
    int nextStepNumber() {
        return steps.incrementAndGet();
    }
}
