package cubekeeper.ops;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import cubekeeper.failure.ErrorCode;
import cubekeeper.run.PastRun;
import cubekeeper.run.Status;
import cubekeeper.warehouse.Sql;
import cubekeeper.warehouse.Warehouse;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one channel has been told of one job.
 *
 * @param lastRun the newest run that has been looked at
 * @param changedAt when it was last told anything, or first looked
 */
record AlertState(long lastRun, Standing standing, Instant changedAt) {
    static final Duration BETWEEN_REMINDERS = Duration.ofHours(1);

    enum Standing {
        WELL,
        FAILING,
        OVERDUE
    }

    /** A state, and the alert that must have gone out before it holds. */
    record Change(AlertState state, @Nullable Alert alert) {}

    /** A job of a pipeline is told of by its pipeline, and one that keeps failing once an hour, but for its replays. */
    Change after(PastRun run, Instant now) {
        if (run.status() == Status.SUCCEEDED && standing != Standing.WELL) {
            return new Change(new AlertState(run.run(), Standing.WELL, now), Alert.recovery(run));
        }
        boolean failed = run.status() == Status.FAILED
                || (run.status() == Status.INTERRUPTED
                        && !ErrorCode.STOPPED.name().equals(run.errorCode()));
        if (failed
                && run.parent() == null
                && (standing == Standing.WELL
                        || run.replayOf() != null
                        || now.isAfter(changedAt.plus(BETWEEN_REMINDERS)))) {
            Standing next = standing == Standing.OVERDUE ? standing : Standing.FAILING;
            return new Change(new AlertState(run.run(), next, now), Alert.failure(run));
        }
        return new Change(new AlertState(run.run(), standing, changedAt), null);
    }

    static Map<String, AlertState> read(Warehouse warehouse, String channel) {
        Sql.RowReader<Map.Entry<String, AlertState>> entry = row -> Map.entry(
                row.getString("job"),
                new AlertState(
                        row.getLong("last_run_id"),
                        Standing.valueOf(row.getString("standing").toUpperCase(Locale.ROOT)),
                        requireNonNull(Sql.instant(row, "changed_at"))));
        String sql = "SELECT job, last_run_id, standing, changed_at FROM cubekeeper.alert_state WHERE channel = ?";
        return warehouse.list("reading the alerts' state", sql, entry, channel).stream()
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    void write(Warehouse warehouse, String channel, String job) {
        warehouse.inTransaction("keeping the alerts' state", connection -> {
            Sql.execute(connection, "DELETE FROM cubekeeper.alert_state WHERE job = ? AND channel = ?", job, channel);
            Sql.execute(
                    connection,
                    "INSERT INTO cubekeeper.alert_state (job, channel, last_run_id, standing, changed_at) VALUES (?, ?, ?, ?, ?)",
                    job,
                    channel,
                    lastRun,
                    standing.name().toLowerCase(Locale.ROOT),
                    Sql.utc(changedAt));
        });
    }
}
