package cubekeeper.run;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Who asked for a run.
 *
 * @param condition with one, the run waits for any other of its job and then asks it. Without, the run is refused
 */
public record Cause(String by, @Nullable Condition condition) {
    public static final Cause COMMAND_LINE = new Cause("command line", null);
    /** Pipelines may share a job, and each needs a run of it that starts after its own earlier steps. */
    public static final Cause PIPELINE = new Cause("pipeline", latest -> Optional.empty());

    /** Asked under the job's lock, so that no two machines can both find a run still wanted. */
    @FunctionalInterface
    public interface Condition {
        /** {@code latest} are the job's latest runs. */
        Optional<String> whyNot(List<PastRun> latest);

        static Condition unlessMetBy(Predicate<PastRun> test) {
            return latest ->
                    latest.stream().filter(test).findFirst().map(run -> "Run " + run.run() + " has done this already.");
        }
    }

    public static boolean isService(@Nullable String by) {
        return by != null && !by.equals(COMMAND_LINE.by) && !by.equals(PIPELINE.by);
    }
}
