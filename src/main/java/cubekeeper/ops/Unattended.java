package cubekeeper.ops;

import cubekeeper.app.Job;
import cubekeeper.app.Settings;
import cubekeeper.failure.ErrorCode;
import cubekeeper.failure.Failure;
import cubekeeper.failure.Polling;
import cubekeeper.ops.schedule.Firing;
import cubekeeper.ops.schedule.Schedules;
import cubekeeper.ops.schedule.Timetable;
import cubekeeper.run.Cause;
import cubekeeper.run.PastRun;
import cubekeeper.run.Replays;
import cubekeeper.run.Retries;
import cubekeeper.run.RunOptions;
import cubekeeper.run.RunRequest;
import cubekeeper.run.RunResult;
import cubekeeper.run.Status;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** What the service does by itself: runs what is due, takes up what died, and tells of what went wrong. */
final class Unattended implements Schedules.Receiver {
    private static final int RUNS_LOOKED_AT = 10;
    private static final int MOST_TAKEOVERS = 3;
    private static final String TAKEOVER = "takeover";
    private static final Duration BETWEEN_ATTEMPTS = Duration.ofSeconds(2);

    private final Generations generations;
    private final Running running;
    private final Alerts alerts;
    private final Consumer<String> log;
    private final AtomicReference<String> lastFault = new AtomicReference<>("");
    private final Map<String, Instant> quietUntil = new ConcurrentHashMap<>();
    private final Set<Long> takenUp = ConcurrentHashMap.newKeySet();

    Unattended(Generations generations, Running running, Alerts alerts, Consumer<String> log) {
        this.generations = generations;
        this.running = running;
        this.alerts = alerts;
        this.log = log;
    }

    @Override
    public boolean knows(Firing firing) {
        Job job = generations.settings().jobs().get(firing.job());
        return job != null && job.schedule().contains(firing.schedule());
    }

    @Override
    public void unclaimed(Firing firing) {
        if (Instant.now().isBefore(quietUntil.getOrDefault(firing.job(), Instant.MIN))) {
            return;
        }
        quietUntil.put(firing.job(), Instant.now().plus(AlertState.BETWEEN_REMINDERS));
        Failure why = new Failure(
                ErrorCode.SETTINGS,
                "Another instance set the schedule " + firing.schedule().cron() + ", which this one's settings lack.",
                "Give all instances the same jobs.");
        log.accept("[" + firing.job() + "] Not run on schedule: " + why.problem());
        alerts.sendAtOnce(generations.settings(), Alert.unstarted(firing.job(), why));
    }

    @Override
    public boolean fire(Firing firing) {
        // Quartz fires a moment early.
        Polling.until(() -> !Instant.now().isBefore(firing.due()), Duration.ofMillis(2), Duration.ofMinutes(1));
        while (true) {
            Failure unstarted = attempt(firing);
            if (unstarted == null || unstarted.code() == ErrorCode.CANCELLED) {
                return true;
            }
            if (unstarted.code() == ErrorCode.STOPPED) {
                return false;
            }
            if (!Retries.isTransient(unstarted)) {
                log.accept("[" + firing.job() + "] Not run on schedule: " + unstarted.problem());
                if (unstarted.code() != ErrorCode.ALREADY_RUNNING) {
                    alerts.sendAtOnce(generations.settings(), Alert.unstarted(firing.job(), unstarted));
                }
                return true;
            }
            Polling.sleep(BETWEEN_ATTEMPTS);
        }
    }

    @Override
    public void watch() {
        generations.use(now -> {
            Set<String> paused = new Pauses(now.warehouse()).all();
            Map<String, List<PastRun>> recent = new LinkedHashMap<>();
            now.settings()
                    .jobs()
                    .keySet()
                    .forEach(job -> recent.put(job, now.history().lastRuns(job, RUNS_LOOKED_AT)));
            recent.forEach((job, runs) -> runs.stream()
                    .filter(run -> !paused.contains(job) && needsTakingUp(run, runs) && takenUp.add(run.run()))
                    .forEach(run -> takeUp(run, now)));
            alerts.catchUp(now, recent, paused);
        });
    }

    @Override
    public void fault(Exception cause) {
        String text = generations.settings().mask().hide(ExceptionUtils.getRootCauseMessage(cause));
        if (!text.equals(lastFault.getAndSet(text))) {
            log.accept("The scheduler met a fault, and goes on: " + text);
        }
    }

    /** Null once the journal has the run, or when none is wanted. */
    private @Nullable Failure attempt(Firing firing) {
        try {
            Settings settings = generations.settings();
            if (whyNot(firing).isPresent()) {
                return null;
            }
            Instant time = Instant.now();
            Instant due = new Timetable(firing.schedule().cron(), settings.zone()).lastSince(firing.due(), time);
            RunOptions options = RunOptions.flag(firing.schedule().historyFlag());
            Cause.Condition unmet = Cause.Condition.unlessMetBy(other ->
                    other.asksFor(options) && !other.requestedAt().toInstant().isBefore(due));
            Cause cause = new Cause("schedule", latest -> whyNot(firing).or(() -> unmet.whyNot(latest)));
            RunResult result = running.start(
                            settings.request(firing.job(), options, time).causedBy(cause))
                    .result()
                    .join();
            return result.run() == null ? result.failure() : null;
        } catch (Failure failure) {
            return failure;
        }
    }

    /** Asked again after the wait for the job's lock, which may be long. */
    private Optional<String> whyNot(Firing firing) {
        if (!knows(firing)) {
            return Optional.of("Its schedule was removed.");
        }
        return Optional.of("It is paused.")
                .filter(reason -> generations
                        .with(now -> new Pauses(now.warehouse()).all())
                        .contains(firing.job()));
    }

    /** A run that kills its instance, as by using up the memory, must not do so for ever. */
    private static boolean needsTakingUp(PastRun run, List<PastRun> recent) {
        boolean died =
                run.status() == Status.INTERRUPTED || ErrorCode.LOCK_LOST.name().equals(run.errorCode());
        return died
                && Cause.isService(run.startedBy())
                && recent.stream().noneMatch(other -> other.follows(run))
                && recent.stream()
                                .filter(other -> other.origin() == run.origin() && TAKEOVER.equals(other.startedBy()))
                                .count()
                        < MOST_TAKEOVERS;
    }

    private void takeUp(PastRun dead, Generations.Generation now) {
        try {
            if (new Replays(now.history()).restOf(dead, now.settings().jobSettings(), RunRequest.IfUnknown.STOP, false)
                    instanceof Replays.Left left) {
                log.accept("[" + dead.job() + "] Taking up run " + dead.run());
                CompletableFuture<Void> unused = running.start(left.request()
                                .causedBy(
                                        new Cause(TAKEOVER, Cause.Condition.unlessMetBy(other -> other.follows(dead)))))
                        .run()
                        .thenRun(() -> takenUp.remove(dead.run()));
            }
        } catch (Failure failure) {
            log.accept("[" + dead.job() + "] Run " + dead.run() + " cannot be taken up: " + failure.problem());
            if (Retries.isTransient(failure)) {
                takenUp.remove(dead.run());
            }
        }
    }
}
