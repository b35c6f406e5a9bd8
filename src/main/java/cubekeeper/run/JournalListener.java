package cubekeeper.run;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Is told of each run and step as the journal is, on the run's own thread. */
public interface JournalListener {
    JournalListener NONE = new JournalListener() {};

    default void stepEnded(String job, String step, Duration time, @Nullable Long rows) {}

    default void runEnded(RunResult result, Duration time) {}
}
