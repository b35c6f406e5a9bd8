package cubekeeper.run;

import static java.util.Objects.requireNonNullElse;

import cubekeeper.failure.Cancellation;
import cubekeeper.failure.ErrorCode;
import cubekeeper.failure.Failure;
import cubekeeper.failure.SentCommand;
import cubekeeper.failure.Wording;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** A step under way, through which its beans speak. */
public final class Step {
    private final String name;
    private final int number;
    private final Instant start = Instant.now();
    private final Progress progress;
    private final Consumer<Step> journalParameters;
    private final List<Cancellation.Stretch> stretches = new ArrayList<>();
    private volatile @Nullable String parameters;
    private volatile @Nullable Long rows;
    private @Nullable String message;
    private @Nullable String command;

    Step(String name, int number, Progress progress, Consumer<Step> journalParameters) {
        this.name = name;
        this.number = number;
        this.progress = progress;
        this.journalParameters = journalParameters;
    }

    /** What it works on. This is journalled at once, so that it outlives a kill. */
    public void about(String text) {
        parameters = text;
        journalParameters.accept(this);
    }

    /** What the step found or did, for the journal. */
    public void report(String text) {
        message = text;
    }

    /** The same, with the rows that it read or changed. */
    public void report(String text, long rowCount) {
        message = text;
        rows = rowCount;
    }

    /** What the journal keeps if the step fails. SQL is kept without being named here. */
    public void concerns(String sentCommand) {
        command = sentCommand;
    }

    /** Says at once what a long wait is for. */
    public void announce(String text) {
        progress.line(text);
    }

    /** Tells how far a stream of rows has come, and ends the stream if the run is cancelled. */
    public void count(long rowCount, double share) {
        Cancellation.current().check();
        rows = rowCount;
        progress.rows(rowCount, share, elapsed());
    }

    /** How the rest of this step is stopped if the run is cancelled. */
    public void stoppedBy(Runnable stopper) {
        stretches.add(Cancellation.current().stoppedBy(stopper));
    }

    /** Cancels the run if this step goes on for longer than the job's setting {@code timeout}. */
    public void limitTo(Duration timeout) {
        Failure late = new Failure(
                ErrorCode.TIMED_OUT,
                "The job was stopped at its timeout of " + Wording.time(timeout) + ".",
                "Find what it waited for, or raise its timeout. Then replay the run.");
        stretches.add(Cancellation.current().cancelAfter(timeout, late));
    }

    public Duration elapsed() {
        return Duration.between(start, Instant.now());
    }

    void end(@Nullable Exception thrown) {
        stretches.forEach(Cancellation.Stretch::close);
        if (thrown != null && command != null) {
            SentCommand.attach(
                    requireNonNullElse(ExceptionUtils.throwableOfType(thrown, Failure.class), thrown), command);
        }
    }

    String name() {
        return name;
    }

    int number() {
        return number;
    }

    Instant start() {
        return start;
    }

    @Nullable
    String parameters() {
        return parameters;
    }

    @Nullable
    Long rows() {
        return rows;
    }

    @Nullable
    String message() {
        return message;
    }
}
