package cubekeeper.run;

import java.time.Duration;

/** Where a run tells what it is doing. Runs side by side call it from their own threads. */
@FunctionalInterface
public interface Progress {
    void line(String text);

    /**
     * Tells, many times a second, how far a stream of rows has come.
     *
     * @param share of all the rows, or NaN if that is not known
     */
    default void rows(long count, double share, Duration elapsed) {}

    /** The same for one job of a pipeline, whose lines carry its name. */
    default Progress of(String job) {
        Progress all = this;
        return new Progress() {
            @Override
            public void line(String text) {
                all.line("[" + job + "] " + text);
            }

            @Override
            public void rows(long count, double share, Duration elapsed) {
                all.rows(count, share, elapsed);
            }
        };
    }
}
