package cubekeeper.run;

import cubekeeper.failure.ErrorCode;
import cubekeeper.failure.Failure;
import java.time.ZonedDateTime;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Finds what is left of a run. */
public final class Replays {
    public sealed interface Rest {}

    /** Nothing is left: this run, the same one or a later, did the work. */
    public record Done(PastRun by) implements Rest {}

    public record Left(RunRequest request) implements Rest {}

    private final History history;

    public Replays(History history) {
        this.history = history;
    }

    /**
     * A later run of the job with the same options has taken the work over, be it a replay or not. So that one is
     * continued, and what it finished is never done again on an older run's word.
     *
     * @param jobs as they are now, since correcting them is a common remedy
     */
    public Rest restOf(
            PastRun run, Map<String, JobSettings> jobs, RunRequest.IfUnknown ifUnknown, boolean allowShrink) {
        List<PastRun> later = run.status() == Status.SUCCEEDED ? List.of() : history.after(run.job(), run.run());
        PastRun newest = run;
        for (PastRun each : later) {
            if (newest.status() != Status.SUCCEEDED && each.follows(run)) {
                newest = each;
            }
        }
        if (newest.status() == Status.SUCCEEDED) {
            return new Done(newest);
        }
        JobSettings settings = jobs.get(run.job());
        if (settings == null || !settings.type().equals(newest.type())) {
            throw new Failure(
                    ErrorCode.USAGE,
                    "The settings no longer have the " + newest.type() + " job '" + run.job() + "' of run " + run.run()
                            + ".",
                    "Name the settings that it ran with, with --config.");
        }
        if (history.find(newest.origin()).isEmpty()) {
            throw new Failure(
                    ErrorCode.NOT_FOUND,
                    "Run " + newest.run() + " went on with run " + newest.origin()
                            + ", which the journal no longer holds, so it is unknown what is left.",
                    "Run the job anew.");
        }
        // A job's time never runs backwards, or a cube would go back to an older layout.
        ZonedDateTime time = Stream.concat(Stream.of(run), later.stream())
                .map(PastRun::requestedAt)
                .max(Comparator.comparing(ZonedDateTime::toInstant))
                .orElseThrow();
        RunOptions options = RunOptions.parse(run.options());
        return new Left(new RunRequest(
                run.job(),
                jobs,
                options.allowingShrink(allowShrink || options.allowShrink()),
                time,
                null,
                new RunRequest.Replay(newest.origin(), ifUnknown),
                Cause.COMMAND_LINE));
    }
}
