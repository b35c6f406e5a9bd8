package cubekeeper.ops;

import static java.util.Objects.requireNonNull;

import cubekeeper.app.Job;
import cubekeeper.app.Schedule;
import cubekeeper.failure.Wording;
import cubekeeper.ops.schedule.Timetable;
import cubekeeper.run.History;
import cubekeeper.run.PastRun;
import cubekeeper.run.PastStep;
import cubekeeper.run.Status;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How a job stands, on whichever machine it runs. */
record JobView(
        String job,
        String type,
        String state,
        boolean paused,
        boolean overdue,
        @Nullable String progress,
        List<Schedule> schedules,
        @Nullable Instant nextFiring,
        boolean takesHistoryFlag,
        @Nullable PastRun lastRun,
        @Nullable PastRun lastSuccess) {

    static List<JobView> of(Generations.Generation now, Collection<String> jobs, Instant serviceStart) {
        Set<String> paused = new Pauses(now.warehouse()).all();
        return jobs.stream()
                .map(name -> of(now, name, paused.contains(name), serviceStart))
                .toList();
    }

    boolean running() {
        return lastRun != null && lastRun.status() == Status.RUNNING;
    }

    private static JobView of(Generations.Generation now, String name, boolean paused, Instant serviceStart) {
        Job job = requireNonNull(now.settings().jobs().get(name));
        History history = now.history();
        Optional<PastRun> last = history.lastRun(name);
        Optional<PastRun> running = last.filter(run -> run.status() == Status.RUNNING);
        Optional<PastRun> success =
                last.filter(run -> run.status() == Status.SUCCEEDED).or(() -> history.lastSuccess(name));
        Optional<Instant> next = job.schedule().stream()
                .filter(schedule -> !paused)
                .flatMap(schedule ->
                        new Timetable(schedule.cron(), now.settings().zone()).after(Instant.now()).stream())
                .min(Comparator.naturalOrder());
        return new JobView(
                name,
                job.settings().type(),
                running.map(run -> "running").orElse(paused ? "paused" : "idle"),
                paused,
                !paused && Alerts.isOverdue(job, success.map(PastRun::endedAt).orElse(serviceStart)),
                running.flatMap(history::stepUnderWay).map(JobView::describe).orElse(null),
                job.schedule(),
                next.orElse(null),
                job.takesHistoryFlag(),
                last.orElse(null),
                success.orElse(null));
    }

    private static String describe(PastStep step) {
        return step.step()
                + (step.parameters() == null ? "" : ": " + step.parameters())
                + (step.rows() == null ? "" : ", " + Wording.count(step.rows(), "row"));
    }
}
