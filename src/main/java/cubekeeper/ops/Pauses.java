package cubekeeper.ops;

import cubekeeper.warehouse.Sql;
import cubekeeper.warehouse.Warehouse;
import java.time.Instant;
import java.util.Set;

/** The jobs whose schedules do not fire. They are kept in the warehouse, for every instance and every restart. */
record Pauses(Warehouse warehouse) {
    Set<String> all() {
        return Set.copyOf(warehouse.list(
                "reading the paused jobs", "SELECT job FROM cubekeeper.paused_job", row -> row.getString(1)));
    }

    void set(String job, boolean paused) {
        warehouse.inTransaction("pausing or resuming " + job, connection -> {
            Sql.execute(connection, "DELETE FROM cubekeeper.paused_job WHERE job = ?", job);
            if (paused) {
                Sql.execute(
                        connection,
                        "INSERT INTO cubekeeper.paused_job (job, paused_at) VALUES (?, ?)",
                        job,
                        Sql.utc(Instant.now()));
            }
        });
    }
}
