package cubekeeper.app;

import cubekeeper.cube.LogRow;
import cubekeeper.run.PastRun;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a job stands, from our tables alone. */
public record JobStatus(
        String job,
        String type,
        @Nullable PastRun lastRun,
        @Nullable PastRun lastSuccess,
        List<LogRow> partitions) {}
