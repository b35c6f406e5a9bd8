package cubekeeper.run;

import static java.util.Objects.requireNonNull;

import cubekeeper.warehouse.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import org.jspecify.annotations.Nullable;

/**
 * A run as the journal has it.
 *
 * @param options as the command line spells them
 * @param parent the pipeline's run that asked for it
 * @param replayOf the first run of the work that it went on with
 */
public record PastRun(
        long run,
        String job,
        String type,
        String options,
        ZonedDateTime requestedAt,
        @Nullable String startedBy,
        @Nullable Long parent,
        @Nullable Long replayOf,
        Status status,
        Instant startedAt,
        @Nullable Instant endedAt,
        @Nullable String errorCode,
        @Nullable String message) {

    static final String SELECT = "SELECT run_id, job, job_type, options, requested_at, parent_run_id, origin_run_id,"
            + " started_by, status, started_at, ended_at, error_code, message FROM cubekeeper.run";

    static PastRun read(ResultSet row) throws SQLException {
        Instant start = requireNonNull(Sql.instant(row, "started_at"));
        String requested = row.getString("requested_at");
        return new PastRun(
                row.getLong("run_id"),
                row.getString("job"),
                row.getString("job_type"),
                row.getString("options"),
                requested == null ? start.atZone(ZoneOffset.UTC) : ZonedDateTime.parse(requested),
                row.getString("started_by"),
                row.getObject("parent_run_id", Long.class),
                row.getObject("origin_run_id", Long.class),
                Status.parse(row.getString("status")),
                start,
                Sql.instant(row, "ended_at"),
                row.getString("error_code"),
                row.getString("message"));
    }

    /** --allow-shrink lifts a guard, and asks for no other work. */
    public boolean asksFor(RunOptions work) {
        return status != Status.REFUSED
                && RunOptions.parse(options).allowingShrink(false).equals(work.allowingShrink(false));
    }

    /** Whether it came later and has taken over the work of that run of its job. */
    public boolean follows(PastRun earlier) {
        return run > earlier.run && asksFor(RunOptions.parse(earlier.options));
    }

    public long origin() {
        return replayOf == null ? run : replayOf;
    }

    PastRun asInterrupted() {
        return new PastRun(
                run,
                job,
                type,
                options,
                requestedAt,
                startedBy,
                parent,
                replayOf,
                Status.INTERRUPTED,
                startedAt,
                null,
                null,
                null);
    }
}
