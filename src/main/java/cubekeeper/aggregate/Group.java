package cubekeeper.aggregate;

import cubekeeper.warehouse.ScriptSession;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One run of a group: its queries, the connections that they share, and what has been done. */
public final class Group implements AutoCloseable {
    private final int id;
    private final List<Query> queries;
    private final Map<String, ScriptSession> sessions = new HashMap<>();
    private final Map<Integer, AggregateReport.Line> lines = new TreeMap<>();

    Group(int id, List<Query> queries) {
        this.id = id;
        this.queries = queries;
    }

    List<Query> queries() {
        return queries;
    }

    ScriptSession session(String name, Supplier<ScriptSession> open) {
        return sessions.computeIfAbsent(name, first -> open.get());
    }

    AggregateReport note(Task task, String status, @Nullable Long rows) {
        lines.put(task.query().id(), AggregateReport.Line.of(task, status, rows));
        return report();
    }

    AggregateReport report() {
        return new AggregateReport(id, List.copyOf(lines.values()));
    }

    @Override
    public void close() {
        sessions.values().forEach(ScriptSession::close);
    }
}
