package cubekeeper.olap;

import cubekeeper.olap.model.Input;
import cubekeeper.olap.model.PartitionRef;
import java.util.List;
import java.util.Map;

/** A Process command whose rows come with it, for the template that writes it. */
public record PushCommand(
        String type,
        PartitionRef partition,
        List<Binding> bindings,
        List<Column> columns,
        Map<String, String> errorConfiguration) {

    /** {@code columns} are of the rowset, one for each of the input's fields. */
    public record Binding(Input input, List<String> columns) {}

    /** {@code type} is XML Schema's. */
    public record Column(String name, String type) {}
}
