package cubekeeper.run;

import cubekeeper.warehouse.Warehouse;
import java.util.List;
import java.util.Locale;

/** The XMLA sessions in which a batch may still be running, kept where the next run finds them. */
public final class OpenSessions {
    public record Entry(String id, String serverUrl, long run) {}

    private static final String DOING = "recording the session on Analysis Services";

    private final Warehouse warehouse;

    public OpenSessions(Warehouse warehouse) {
        this.warehouse = warehouse;
    }

    public void add(Entry session, String database) {
        warehouse.execute(
                DOING,
                "INSERT INTO cubekeeper.xmla_session (session_id, server_url, database_name, run_id)"
                        + " VALUES (?, ?, ?, ?)",
                session.id(),
                session.serverUrl(),
                database.toLowerCase(Locale.ROOT),
                session.run());
    }

    public List<Entry> on(String database) {
        return warehouse.list(
                "looking for batches of earlier runs",
                "SELECT session_id, server_url, run_id FROM cubekeeper.xmla_session WHERE database_name = ?",
                row -> new Entry(row.getString(1), row.getString(2), row.getLong(3)),
                database.toLowerCase(Locale.ROOT));
    }

    public void remove(String id) {
        warehouse.execute(DOING, "DELETE FROM cubekeeper.xmla_session WHERE session_id = ?", id);
    }
}
