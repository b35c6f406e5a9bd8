package cubekeeper.aggregate;

import cubekeeper.config.Setting;
import cubekeeper.run.JobSettings;
import cubekeeper.run.RunOptions;
import cubekeeper.run.RunRequest;
import org.jspecify.annotations.Nullable;

public record AggregateJob(
        @Setting(value = "The aggregate_group_id whose queries run.", least = Integer.MIN_VALUE)
        int group,

        @Setting(value = "The table of the queries.", otherwise = "cubekeeper.aggregate_driver")
        String driverTable,

        @Setting(value = "The table of their steps.", otherwise = "cubekeeper.aggregate_query")
        String queryTable,

        @Setting("The table whose changed months the steps with :period_start run for.") @Nullable
        Watch watch,

        @Setting(value = "Marks all its queries as repeatable, whatever their repeatable_ind.", otherwise = "false")
        boolean repeatable)
        implements JobSettings {

    public static final String TYPE = "aggregates";

    public enum Changes {
        FINGERPRINT,
        LOADS
    }

    public record Watch(
            @Setting("The table or view.") String table,

            @Setting("Its yyyyMMdd integer, date or timestamp.")
            String dateColumn,

            @Setting(
                    value = "With loads, only the days that Cubekeeper's loads changed are read.",
                    otherwise = "fingerprint")
            Changes changes) {}

    static AggregateJob of(RunRequest request) {
        return (AggregateJob) request.settings();
    }

    @Override
    public String type() {
        return TYPE;
    }

    @Override
    public RunOptions takes(RunOptions options) {
        return options.withoutCubeOptions();
    }
}
