package cubekeeper.run;

import static java.util.Objects.requireNonNull;

import java.time.ZonedDateTime;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that a run depends on, whoever asked for it.
 *
 * @param jobs the settings of all jobs, by name
 * @param time when it was asked for, in the zone of the settings
 */
public record RunRequest(
        String job,
        Map<String, JobSettings> jobs,
        RunOptions options,
        ZonedDateTime time,
        @Nullable Parent parent,
        @Nullable Replay replay) {

    /**
     * The pipeline's run that asked for it.
     *
     * @param turn 1 unless the pipeline lists the job more than once
     */
    public record Parent(long run, int turn) {}

    /**
     * What it goes on with.
     *
     * @param origin the first run of that work, which was itself no replay
     */
    public record Replay(long origin, IfUnknown ifUnknown) {}

    /** What the operator said to do with work that may or may not have committed. */
    public enum IfUnknown {
        STOP,
        REPEAT,
        SKIP
    }

    public JobSettings settings() {
        return requireNonNull(jobs.get(job));
    }

    public IfUnknown ifUnknown() {
        return replay == null ? IfUnknown.STOP : replay.ifUnknown();
    }

    public RunRequest askedBy(Parent pipeline) {
        return new RunRequest(job, jobs, options, time, pipeline, replay);
    }

    /** For another job, at the same time and with those of the options that it takes. */
    public RunRequest forJob(String other) {
        return new RunRequest(other, jobs, requireNonNull(jobs.get(other)).takes(options), time, null, null);
    }
}
