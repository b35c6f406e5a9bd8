package cubekeeper.olap;

import cubekeeper.olap.model.Input;
import cubekeeper.olap.model.Link;
import cubekeeper.olap.model.PartitionRef;
import cubekeeper.olap.model.Source;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.w3c.dom.Element;

/** Where a database's objects take their rows from. It reads each definition once, so it serves one run. */
public final class Bindings {
    private final Metadata metadata;
    private final String databaseId;
    private final Map<List<String>, Element> definitions = new HashMap<>();

    public Bindings(Metadata metadata, String databaseId) {
        this.metadata = metadata;
        this.databaseId = databaseId;
    }

    /** What a table of a data source view stands for, with those of its named calculations that are used. */
    public Source resolve(Source.InView table, Set<String> usedColumns) {
        return Assl.viewTable(definition("DataSourceView", table.viewId()), table.tableId(), usedColumns);
    }

    public Optional<Link.Table> tableOf(Link link) {
        return AsslLinks.table(definition("Dimension", link.dimensionId()), link);
    }

    public List<Input> inputsOf(PartitionRef partition) {
        return AsslInputs.of(
                definition("Cube", partition.cubeId()), partition.groupId(), id -> definition("Dimension", id));
    }

    private Element definition(String kind, String id) {
        return definitions.computeIfAbsent(
                List.of(kind, id),
                key -> metadata.object(kind, id, "ExpandFull", Map.of("DatabaseID", databaseId, kind + "ID", id)));
    }
}
