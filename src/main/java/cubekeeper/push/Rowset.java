package cubekeeper.push;

import cubekeeper.olap.ErrorConfiguration;
import cubekeeper.olap.PushCommand;
import cubekeeper.olap.model.Input;
import cubekeeper.olap.model.PartitionRef;
import cubekeeper.source.Source;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The columns that are sent, and what the server binds to each.
 *
 * @param wanted of the source
 */
record Rowset(List<Source.Wanted> wanted, List<Column> columns, List<PushCommand.Binding> bindings) {
    private static final Pattern IN_MESSAGE = Pattern.compile("Column: '(c\\d+)'");

    /**
     * One column. Its name is short, because XML spells it twice for every value.
     *
     * @param source its index among those wanted, or -1 for the 1 that counts a row
     * @param distinct whether the rows go in its order
     */
    record Column(String name, int source, WireType type, Input.Field field, boolean isKey, boolean distinct) {}

    Optional<Column> order() {
        return columns.stream().filter(Column::distinct).findFirst();
    }

    String sourceOf(Column column) {
        return column.source() < 0 ? "(each row)" : wanted.get(column.source()).column();
    }

    String sourceOf(String columnName) {
        return columns.stream()
                .filter(column -> column.name().equals(columnName))
                .map(this::sourceOf)
                .findFirst()
                .orElse(columnName);
    }

    /** The server names our columns, and people know those of their source. */
    String inSourceTerms(String message) {
        return IN_MESSAGE
                .matcher(message)
                .replaceAll(found -> Matcher.quoteReplacement("Column: '" + sourceOf(found.group(1)) + "'"));
    }

    PushCommand command(String type, PartitionRef partition, ErrorConfiguration errors) {
        return new PushCommand(
                type,
                partition,
                bindings,
                columns.stream()
                        .map(column -> new PushCommand.Column(
                                column.name(), column.type().xsd()))
                        .toList(),
                errors.elements());
    }
}
