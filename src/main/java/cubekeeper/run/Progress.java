package cubekeeper.run;

import java.time.Duration;
import java.util.function.UnaryOperator;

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

    /** The same, with each line reworded. */
    default Progress as(UnaryOperator<String> wording) {
        Progress all = this;
        return new Progress() {
            @Override
            public void line(String text) {
                all.line(wording.apply(text));
            }

            @Override
            public void rows(long count, double share, Duration elapsed) {
                all.rows(count, share, elapsed);
            }
        };
    }
}
