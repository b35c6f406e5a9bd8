package cubekeeper.task;

import cubekeeper.run.Report;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a script or a program did or would do.
 *
 * @param rows those that a script changed
 * @param exitCode of a program
 */
public record TaskReport(
        String summary, @Nullable Long rows, @Nullable Integer exitCode) implements Report {
    static TaskReport of(String summary) {
        return new TaskReport(summary, null, null);
    }

    @Override
    public List<String> details() {
        return List.of();
    }
}
