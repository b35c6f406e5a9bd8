package cubekeeper.source;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import cubekeeper.failure.Names;
import cubekeeper.run.Run;
import cubekeeper.run.Step;
import cubekeeper.warehouse.ScriptSession;
import cubekeeper.warehouse.Warehouse;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The warehouse and the other databases of the settings. */
public record Connections(Warehouse warehouse, Map<String, ConnectionSettings> others) {
    /** On the connection of that name if there is one, and otherwise on the warehouse. */
    public ScriptSession scriptSession(@Nullable String connection, Run run, Step step) {
        String name = nameOf(connection);
        return new ScriptSession(
                name.isEmpty()
                        ? warehouse.connect()
                        : requireNonNull(others.get(name)).connect(name),
                run.request().job() + (name.isEmpty() ? "" : " on " + name),
                () -> step.announce("Waiting for the SQL that an earlier run left on the server"));
    }

    /** Never from the pool: the query may leave temporary tables and settings behind. */
    public QuerySource query(SourceSettings source, Duration lockWait) {
        String name = source.connection();
        return new QuerySource(
                name == null
                        ? () -> warehouse.connect(lockWait)
                        : () -> requireNonNull(others.get(name)).connect(name),
                requireNonNull(source.query()),
                "the source's query");
    }

    /** As the settings spell it; empty for the warehouse. */
    public String nameOf(@Nullable String connection) {
        return Names.find(requireNonNullElse(connection, ""), others.keySet(), each -> each)
                .orElse("");
    }
}
