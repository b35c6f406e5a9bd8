package cubekeeper.cube;

import static java.util.stream.Collectors.toSet;

import cubekeeper.change.Scan;
import cubekeeper.change.Scanner;
import cubekeeper.cube.plan.Observation;
import cubekeeper.cube.plan.Scope;
import cubekeeper.failure.Names;
import cubekeeper.failure.Wording;
import cubekeeper.olap.Bindings;
import cubekeeper.olap.Metadata;
import cubekeeper.olap.model.Cube;
import cubekeeper.olap.model.Database;
import cubekeeper.olap.model.Dimension;
import cubekeeper.olap.model.MeasureGroup;
import cubekeeper.olap.model.PartitionRef;
import cubekeeper.run.Retries;
import cubekeeper.run.Run;
import cubekeeper.run.RunRequest;
import cubekeeper.run.Step;
import cubekeeper.warehouse.Warehouse;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.apache.camel.ExchangeProperty;
import org.jspecify.annotations.Nullable;

/** The steps that look at the cube and the warehouse. None of them changes anything. */
public final class Observer {
    private final Warehouse warehouse;
    private final Metadata metadata;

    public Observer(Warehouse warehouse, Metadata metadata) {
        this.warehouse = warehouse;
        this.metadata = metadata;
    }

    public Database readCube(@ExchangeProperty("request") RunRequest request, @ExchangeProperty("step") Step step) {
        CubeJob job = CubeJob.of(request);
        step.about(job.database() + ", " + job.cube());
        Database database = metadata.database(job.database());
        step.report(Wording.count(database.cube(job.cube()).partitions().size(), "partition"));
        return database;
    }

    public Scope checkPartitions(
            Database database,
            @ExchangeProperty("request") RunRequest request,
            @ExchangeProperty("run") @Nullable Run run) {
        CubeJob job = CubeJob.of(request);
        Cube cube = database.cube(job.cube());
        boolean lackedAKey = run != null && Retries.lackedAKey(run);
        Set<String> staticIds = job.staticDimensions().stream()
                .filter(name -> !lackedAKey)
                .map(name -> Names.require(
                                name, database.dimensions(), Dimension::name, "The database has no dimension")
                        .id())
                .collect(toSet());
        Scanner scanner = new Scanner(warehouse);
        Scope scope = new Scope(
                database, cube, new ArrayList<>(), staticIds, new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        SourceQueries queries =
                new SourceQueries(warehouse, new Bindings(metadata, database.id()), scope.warnings()::add);
        TemplateCheck templates =
                new TemplateCheck(scanner, warehouse.dialect(), queries, Planning.options(request, run));
        WholeCheck wholes = new WholeCheck(scanner, queries, Planning.options(request, run));
        for (GroupSettings settings : job.measureGroups()) {
            MeasureGroup group = cube.group(settings.name());
            scope.groups().add(group);
            if (settings.template() == null) {
                scope.whole().addAll(wholes.check(group, settings));
            } else {
                scope.partitioned().add(templates.check(group, settings));
            }
        }
        return scope;
    }

    public Observation fingerprint(Scope scope, @ExchangeProperty("step") Step step) {
        Scanner scanner = new Scanner(warehouse);
        Map<PartitionRef, Scan> scans = new LinkedHashMap<>();
        for (Scope.Partitioned group : scope.partitioned()) {
            Scan scan = scanner.byMonth(
                    group.query().over(group.watched().sql()),
                    group.watched().columns(),
                    "'" + group.group().name() + "'");
            scanner.requireMostRowsDated(
                    group.query(), scan.contents(), group.group().name());
            scans.put(group.template().ref(), scan);
        }
        for (Scope.Whole whole : scope.whole()) {
            Scope.Watched watched = whole.watched();
            if (watched != null) {
                PartitionRef ref = whole.partition().ref();
                scans.put(ref, scanner.whole(watched.sql(), watched.columns(), "'" + ref.name() + "'"));
            }
        }
        long rows = scans.values().stream()
                .mapToLong(scan -> scan.contents().rows())
                .sum();
        step.report(Wording.count(rows, "row"), rows);
        return new Observation(scope, scans);
    }
}
