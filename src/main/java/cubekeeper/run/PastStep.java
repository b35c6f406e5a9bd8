package cubekeeper.run;

import static java.util.Objects.requireNonNull;

import cubekeeper.warehouse.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A step as the journal has it. */
public record PastStep(
        int number,
        String step,
        @Nullable String parameters,
        Status status,
        Instant startedAt,
        @Nullable Instant endedAt,
        @Nullable Long rows,
        @Nullable String message) {

    static final String SELECT =
            "SELECT step_number, step, parameters, status, started_at, ended_at, row_count, message"
                    + " FROM cubekeeper.run_step";

    /** No step is running once its run is not. */
    static PastStep read(ResultSet row, PastRun run) throws SQLException {
        Status status = Status.parse(row.getString("status"));
        return new PastStep(
                row.getInt("step_number"),
                row.getString("step"),
                row.getString("parameters"),
                status == Status.RUNNING && run.status() != Status.RUNNING ? Status.INTERRUPTED : status,
                requireNonNull(Sql.instant(row, "started_at")),
                Sql.instant(row, "ended_at"),
                row.getObject("row_count", Long.class),
                row.getString("message"));
    }
}
