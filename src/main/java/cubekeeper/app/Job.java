package cubekeeper.app;

import cubekeeper.config.Checked;
import cubekeeper.config.Setting;
import cubekeeper.run.JobSettings;
import cubekeeper.run.RunOptions;
import java.time.Duration;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A job of the settings: what all types share, and beside that its own type's settings. */
public record Job(
        @Setting("When the service runs it: a Quartz cron expression, one with a history-flag, or a list of them.")
        List<Schedule> schedule,

        @Setting("The service alerts when it has not succeeded for this long.") @Nullable
        Duration expectSuccessWithin,

        JobSettings settings)
        implements Checked {

    public boolean takesHistoryFlag() {
        return settings.takes(RunOptions.flag(2)).historyFlag() == 2;
    }

    @Override
    public void check(BiConsumer<String, String> mistake) {
        if (!takesHistoryFlag() && schedule.stream().anyMatch(each -> each.historyFlag() != 1)) {
            mistake.accept("schedule", "history-flag is for cube jobs and pipelines");
        }
    }
}
