package cubekeeper.run;

import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Who asked for a run.
 *
 * @param metBy with it, the run waits for any other of its job, and then does not take place if one that passes this
 *     test has begun, on whichever machine. Without it, the run is refused while another is running
 */
public record Cause(String by, @Nullable Predicate<PastRun> metBy) {
    public static final Cause COMMAND_LINE = new Cause("command line", null);
    /** Pipelines may share a job, and each needs a run of it that starts after its own earlier steps. */
    public static final Cause PIPELINE = new Cause("pipeline", other -> false);

    public static boolean isService(@Nullable String by) {
        return by != null && !by.equals(COMMAND_LINE.by) && !by.equals(PIPELINE.by);
    }
}
