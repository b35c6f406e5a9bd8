package cubekeeper.load;

import static java.util.stream.Collectors.joining;

import cubekeeper.failure.Names;
import cubekeeper.failure.TextTable;
import cubekeeper.run.Report;
import cubekeeper.source.files.Drop;
import java.util.ArrayList;
import java.util.List;

/** What a load would do. */
public record LoadOutline(String target, String action, boolean switched, List<String> files, List<Line> columns)
        implements Report {

    public record Line(String column, String type, String from) {}

    static LoadOutline of(LoadPlan plan) {
        return new LoadOutline(
                plan.target().table().toString(),
                plan.window().description(),
                plan.target().partitioning() != null,
                plan.drop().files().stream().map(Drop.Entry::name).toList(),
                plan.mapping().feeds().stream()
                        .map(feed -> new Line(
                                feed.column().name(), feed.column().type().name(), from(feed, plan.mapping())))
                        .toList());
    }

    @Override
    public String summary() {
        return target + ": " + action + (switched ? ", by switching partitions." : ", in one transaction.");
    }

    @Override
    public List<String> details() {
        List<String> lines = new ArrayList<>(TextTable.lines(
                List.of("Column", "Type", "From"),
                columns.stream()
                        .map(line -> List.of(line.column(), line.type(), line.from()))
                        .toList()));
        if (!files.isEmpty()) {
            lines.add("Files: " + Names.list(files));
        }
        return lines;
    }

    private static String from(Feed feed, Mapping mapping) {
        if (!(feed instanceof Feed.Looked looked)) {
            return mapping.inputName(((Feed.Direct) feed).input());
        }
        return looked.dimension().table() + "." + looked.dimension().key().name() + " by "
                + looked.inputs().stream().map(mapping::inputName).collect(joining(", "))
                + (looked.timeInput() < 0 ? "" : " at " + mapping.inputName(looked.timeInput()));
    }
}
