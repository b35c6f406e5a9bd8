package cubekeeper.run;

import static java.util.Objects.requireNonNull;

import cubekeeper.failure.ErrorCode;
import cubekeeper.failure.Failure;
import cubekeeper.failure.Names;
import java.time.ZonedDateTime;
import java.util.List;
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
        @Nullable Replay replay,
        Cause cause) {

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
        SKIP;

        public static IfUnknown named(String name) {
            return Names.find(name, List.of(values()), IfUnknown::name)
                    .orElseThrow(() ->
                            new Failure(ErrorCode.USAGE, "'" + name + "' is no answer.", "Give stop, repeat or skip."));
        }
    }

    public static RunRequest of(String job, Map<String, JobSettings> jobs, RunOptions options, ZonedDateTime time) {
        return new RunRequest(job, jobs, options, time, null, null, Cause.COMMAND_LINE);
    }

    public JobSettings settings() {
        return requireNonNull(jobs.get(job));
    }

    public IfUnknown ifUnknown() {
        return replay == null ? IfUnknown.STOP : replay.ifUnknown();
    }

    public RunRequest askedBy(Parent pipeline) {
        return new RunRequest(job, jobs, options, time, pipeline, replay, Cause.PIPELINE);
    }

    public RunRequest causedBy(Cause other) {
        return new RunRequest(job, jobs, options, time, parent, replay, other);
    }

    /** For another job, at the same time and with those of the options that it takes. */
    public RunRequest forJob(String other) {
        return of(other, jobs, requireNonNull(jobs.get(other)).takes(options), time);
    }
}
