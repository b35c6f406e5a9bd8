package cubekeeper.run;

import cubekeeper.warehouse.Sql;
import cubekeeper.warehouse.Warehouse;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Removes old runs from the journal, with their steps and their logs. Each job's last success stays. */
public final class Retention {
    /** Few enough that SQL Server locks rows, not the tables that other runs write. */
    private static final int RUNS_AT_ONCE = 50;

    private static final String DOING = "removing old runs from the journal";
    private static final String OLD_RUNS = """
            SELECT run_id FROM cubekeeper.run old
            WHERE run_id < (SELECT MIN(run_id) FROM cubekeeper.run WHERE started_at >= ? OR run_id = ?)
                AND (status <> 'succeeded' OR EXISTS (SELECT 1 FROM cubekeeper.run later
                    WHERE later.job = old.job AND later.status = 'succeeded' AND later.run_id > old.run_id))
            ORDER BY run_id""";

    private final Warehouse warehouse;
    private final int days;

    public Retention(Warehouse warehouse, int days) {
        this.warehouse = warehouse;
        this.days = days;
    }

    /** Oldest first, so that all that followed a run is there for as long as the run is, and a replay can trust it. */
    void prune(long ownRun) {
        LocalDateTime cutOff = Sql.utc(Instant.now()).minusDays(days);
        List<Long> old = warehouse.list(DOING, OLD_RUNS, row -> row.getLong(1), cutOff, ownRun);
        if (old.isEmpty()) {
            return;
        }
        long firstAlive = new History(warehouse)
                .alive().stream().mapToLong(PastRun::run).min().orElse(ownRun);
        List<@Nullable Object[]> ids = old.stream()
                .filter(id -> id < firstAlive)
                .<@Nullable Object[]>map(id -> new Object[] {id})
                .toList();
        for (int start = 0; start < ids.size(); start += RUNS_AT_ONCE) {
            List<@Nullable Object[]> some = ids.subList(start, Math.min(ids.size(), start + RUNS_AT_ONCE));
            warehouse.inTransaction(DOING, connection -> {
                Sql.executeEach(connection, "DELETE FROM cubekeeper.SSISLog WHERE Run_Id = ?", some);
                Sql.executeEach(connection, "DELETE FROM cubekeeper.run WHERE run_id = ?", some);
            });
        }
    }
}
