package cubekeeper.task;

import static java.util.Objects.requireNonNull;

import cubekeeper.config.Checked;
import cubekeeper.config.Setting;
import cubekeeper.config.TextFiles;
import cubekeeper.failure.ErrorCode;
import cubekeeper.failure.Failure;
import cubekeeper.warehouse.Script;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

public record SqlJob(
        @Setting("The script or procedure call.") @Nullable String sql,
        @Setting("A file that holds it instead.") @Nullable Path file,

        @Setting("The connection to run it on. Without it, the warehouse.") @Nullable
        String connection,

        @Setting(
                value = "Running it twice does no harm, so it may be retried and replayed unasked.",
                otherwise = "false")
        boolean repeatable,

        @Setting("The warehouse's tables that it changes. Jobs that write to one table wait their turn.")
        List<String> writes,

        @Setting(value = "The longest that it may run.", otherwise = "12h")
        Duration timeout)
        implements Task, Checked {

    public static final String TYPE = "sql";

    @Override
    public String type() {
        return TYPE;
    }

    @Override
    public String work() {
        return "the script";
    }

    @Override
    public void check(BiConsumer<String, String> mistake) {
        if ((sql == null) == (file == null)) {
            mistake.accept("sql", "give either 'sql' or 'file'");
        }
    }

    /** A file is read anew for each run. */
    Script script() {
        Script script = new Script(file == null ? requireNonNull(sql) : read(file), Set.of());
        if (script.isEmpty()) {
            throw new Failure(ErrorCode.BAD_QUERY, "The script holds no statement.", "Give it one. Nothing has run.");
        }
        return script;
    }

    private static String read(Path file) {
        try {
            return TextFiles.read(file);
        } catch (IOException e) {
            throw new Failure(
                    ErrorCode.BAD_QUERY,
                    "Cannot read the script: " + TextFiles.whyUnreadable(file, e) + ".",
                    "Correct the file or the job's 'file'. Nothing has run.",
                    e);
        }
    }
}
