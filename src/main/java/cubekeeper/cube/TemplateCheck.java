package cubekeeper.cube;

import static java.util.Objects.requireNonNull;

import cubekeeper.change.DatedQuery;
import cubekeeper.change.Scanner;
import cubekeeper.cube.plan.Managed;
import cubekeeper.cube.plan.Scope;
import cubekeeper.cube.plan.Stamp;
import cubekeeper.cube.plan.StampFormat;
import cubekeeper.failure.ErrorCode;
import cubekeeper.failure.Failure;
import cubekeeper.failure.Names;
import cubekeeper.failure.Wording;
import cubekeeper.olap.model.MeasureGroup;
import cubekeeper.olap.model.Partition;
import cubekeeper.olap.model.Source;
import cubekeeper.run.RunOptions;
import cubekeeper.warehouse.Dialect;
import cubekeeper.warehouse.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Checks that a measure group can be partitioned from its template without counting any row twice. */
final class TemplateCheck {
    private static final String HOW_TO =
            "Give the measure group a partition bound to a query that ends in WHERE 1 = 2. docs/cube-job.md shows how.";

    private final Scanner scanner;
    private final Dialect dialect;
    private final SourceQueries queries;
    private final RunOptions options;

    TemplateCheck(Scanner scanner, Dialect dialect, SourceQueries queries, RunOptions options) {
        this.queries = queries;
        this.scanner = scanner;
        this.dialect = dialect;
        this.options = options;
    }

    Scope.Partitioned check(MeasureGroup group, GroupSettings settings) {
        Partition template = findTemplate(group, requireNonNull(settings.template()));
        String what = "the template '" + template.name() + "'";
        if (!(template.source() instanceof Source.Query query)) {
            throw badTemplate(template, "is bound to a whole table, so it is not empty");
        }
        String empty = FalseCondition.trimmed(query.sql());
        String source = FalseCondition.lifted(empty, problem -> badTemplate(template, problem));
        Sql.Shape shape = shape(empty, what);
        if (shape.hasRows()) {
            throw badTemplate(template, "is not empty. Each branch of a UNION needs a false condition of its own");
        }
        List<Partition> others = group.partitions().stream()
                .filter(partition -> !partition.equals(template))
                .toList();
        List<Partition> damaged = options.historyFlag() == 3
                ? others.stream().filter(StampFormat::isDamaged).toList()
                : List.of();
        return new Scope.Partitioned(
                group,
                template,
                DatedQuery.of(source, shape.columns(), requireNonNull(settings.dateColumn()), what, dialect),
                queries.watched(source, shape.columns(), group),
                managed(others.stream().filter(each -> !damaged.contains(each)).toList(), settings),
                damaged);
    }

    private Sql.Shape shape(String query, String what) {
        try {
            return scanner.shape(query, what);
        } catch (Failure failure) {
            if (failure.code() != ErrorCode.WAREHOUSE_ERROR) {
                throw failure;
            }
            throw new Failure(
                    ErrorCode.BAD_TEMPLATE,
                    failure.problem(),
                    "The query must work inside SELECT * FROM (...): no WITH, no ORDER BY, and a distinct name for each column. A view can hold those.",
                    failure);
        }
    }

    private static Partition findTemplate(MeasureGroup group, String name) {
        return Names.find(name, group.partitions(), Partition::name)
                .orElseThrow(() -> new Failure(
                        ErrorCode.BAD_TEMPLATE,
                        "The measure group '" + group.name() + "' has no partition '" + name + "' to be its template. "
                                + Names.alternatives(name, names(group.partitions())),
                        HOW_TO));
    }

    private static List<Managed> managed(List<Partition> partitions, GroupSettings settings) {
        List<Managed> managed = new ArrayList<>();
        List<Partition> foreign = new ArrayList<>();
        for (Partition partition : partitions) {
            Optional<Stamp> stamp = StampFormat.read(partition).filter(each -> each.kind() != Stamp.Kind.WHOLE);
            if (stamp.isPresent() && settings.leaves(partition)) {
                throw new Failure(
                        ErrorCode.FOREIGN_PARTITION,
                        "The partition '" + partition.name()
                                + "' is listed under leave-partitions, but is Cubekeeper's own and would follow the warehouse.",
                        "Take it off the list. To keep its rows as they are, remove its Cubekeeper annotation, and leave its months out of the template's query.");
            }
            if (stamp.isPresent()) {
                managed.add(new Managed(partition, stamp.get()));
            } else if (!settings.leaves(partition)) {
                foreign.add(partition);
            }
        }
        if (!foreign.isEmpty()) {
            throw new Failure(
                    ErrorCode.FOREIGN_PARTITION,
                    "The measure group '" + settings.name() + "' has " + Wording.count(foreign.size(), "partition")
                            + " that Cubekeeper did not make: " + Names.list(names(foreign))
                            + ". Rows that are there and in the template's query would count twice.",
                    "Delete each one, or list it under leave-partitions if it holds none of the template's rows.");
        }
        return managed;
    }

    private static Failure badTemplate(Partition template, String problem) {
        return new Failure(ErrorCode.BAD_TEMPLATE, "The template '" + template.name() + "' " + problem + ".", HOW_TO);
    }

    private static List<String> names(List<Partition> partitions) {
        return partitions.stream().map(Partition::name).toList();
    }
}
