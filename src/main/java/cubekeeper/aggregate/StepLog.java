package cubekeeper.aggregate;

import cubekeeper.failure.Cancellation;
import cubekeeper.failure.Failure;
import cubekeeper.run.Ledger;
import cubekeeper.run.Run;
import cubekeeper.warehouse.Sql;
import cubekeeper.warehouse.Warehouse;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps cubekeeper.aggregate_log. A step that was cut off has no end there. */
record StepLog(Warehouse warehouse) {
    private static final String DOING = "writing cubekeeper.aggregate_log";

    static String name(int sequence, @Nullable YearMonth month) {
        return "step " + sequence + (month == null ? "" : " for " + month);
    }

    /** {@code step} gives the rows that it changed. */
    long around(Run run, Query query, Task.Call call, Supplier<Long> step) {
        long entry = Cancellation.shielded(() -> begin(run, query, call));
        long rows;
        try {
            rows = step.get();
        } catch (Failure failure) {
            failure.thenTry(() -> end(entry, null, failure.problem()));
            throw failure;
        }
        end(entry, rows, null);
        return rows;
    }

    /** How far the query came in that run. */
    Ledger.Cut cutIn(long run, Query query) {
        int lastStep = query.steps().get(query.steps().size() - 1).sequence();
        String sql = "SELECT aggregate_sequence, period_start FROM cubekeeper.aggregate_log WHERE log_id ="
                + " (SELECT MAX(log_id) FROM cubekeeper.aggregate_log WHERE run_id = ? AND aggregate_query_id = ?)";
        Sql.RowReader<Ledger.Cut> cut = row -> {
            LocalDate month = row.getObject(2, LocalDate.class);
            return new Ledger.Cut(
                    "in " + name(row.getInt(1), month == null ? null : YearMonth.from(month)),
                    row.getInt(1) == lastStep && month == null);
        };
        return warehouse.list("reading cubekeeper.aggregate_log", sql, cut, run, query.id()).stream()
                .findFirst()
                .orElse(new Ledger.Cut("as it began", false));
    }

    private long begin(Run run, Query query, Task.Call call) {
        YearMonth month = call.month();
        return warehouse.with(
                DOING,
                connection -> Sql.insert(
                        connection,
                        "INSERT INTO cubekeeper.aggregate_log (run_id, aggregate_query_id, aggregate_sequence,"
                                + " period_start, started_at) VALUES (?, ?, ?, ?, ?)",
                        "log_id",
                        run.id(),
                        query.id(),
                        call.step().sequence(),
                        month == null ? null : month.atDay(1),
                        Sql.utc(Instant.now())));
    }

    private void end(long entry, @Nullable Long rows, @Nullable String error) {
        Cancellation.shield(() -> warehouse.execute(
                DOING,
                "UPDATE cubekeeper.aggregate_log SET ended_at = ?, row_count = ?, error = ? WHERE log_id = ?",
                Sql.utc(Instant.now()),
                rows,
                error,
                entry));
    }
}
