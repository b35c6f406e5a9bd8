package cubekeeper.load;

import cubekeeper.failure.Failure;
import cubekeeper.failure.Wording;
import cubekeeper.run.Run;
import cubekeeper.run.Step;
import cubekeeper.warehouse.Sql;
import cubekeeper.warehouse.TypedName;
import cubekeeper.warehouse.Warehouse;
import cubekeeper.warehouse.table.Tables;
import cubekeeper.warehouse.table.Target;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.camel.ExchangeProperty;
import org.jspecify.annotations.Nullable;

/** The steps around a load: its turn, its start, and what is tidied and kept up after it. */
public final class Loads {
    private final Warehouse warehouse;

    public Loads(Warehouse warehouse) {
        this.warehouse = warehouse;
    }

    public void lockTables(@ExchangeProperty("run") Run run, @ExchangeProperty("step") Step step) {
        LoadJob job = LoadJob.of(run.request());
        Stream<String> inferredInto = job.lookups().values().stream()
                .filter(lookup -> lookup.onMiss() == LookupSettings.OnMiss.INFER)
                .map(LookupSettings::dimension);
        run.awaitTurn(
                Stream.concat(Stream.of(job.target()), inferredInto)
                        .map(typed -> Tables.lockOf(warehouse, TypedName.parse(typed))),
                step);
    }

    /** They hold nothing that is needed, so a load neither waits long nor fails over them. */
    public void dropShadows(@ExchangeProperty("inspection") Inspection inspection, @ExchangeProperty("run") Run run) {
        Rejects.dropPending(warehouse, inspection.table());
        Target target = inspection.asTarget(LoadJob.of(run.request()));
        try {
            warehouse.with("dropping shadow tables", connection -> {
                warehouse.dialect().loading().dropShadows(connection, target);
                return true;
            });
        } catch (Failure failure) {
            run.warn("The tables " + inspection.table().shadowPrefix() + "* are left for the next run to drop. "
                    + failure.problem());
        }
    }

    public Hold holdWriters(@ExchangeProperty("inspection") Inspection inspection, @ExchangeProperty("run") Run run) {
        return new Hold(warehouse, inspection.asTarget(LoadJob.of(run.request())));
    }

    public Load cacheDimensions(
            @ExchangeProperty("plan") LoadPlan plan,
            @ExchangeProperty("hold") Hold hold,
            @ExchangeProperty("run") Run run,
            @ExchangeProperty("step") Step step) {
        HeapShare heap = new HeapShare();
        Load load;
        try {
            load = new Load(warehouse, plan, hold, heap, run);
        } catch (RuntimeException | Error e) {
            heap.close();
            throw e;
        }
        if (!plan.job().lookups().isEmpty()) {
            step.report(Wording.count(load.memberCount(), "member"), load.memberCount());
        }
        return load;
    }

    public void reportNothingNew(
            @ExchangeProperty("inspection") Inspection inspection, @ExchangeProperty("run") Run run) {
        run.report(LoadReport.nothingNew(inspection.table()));
    }

    public void release(@ExchangeProperty("hold") @Nullable Hold hold, @ExchangeProperty("load") @Nullable Load load) {
        if (load != null) {
            load.close();
        }
        if (hold != null) {
            hold.close();
        }
    }

    public List<String> upkeep(@ExchangeProperty("plan") LoadPlan plan, @ExchangeProperty("load") Load load) {
        return Stream.concat(
                        Upkeep.compression(warehouse, plan).stream(),
                        Upkeep.statistics(warehouse, plan, load.ranges()).stream())
                .toList();
    }

    public void execute(
            List<String> statements, @ExchangeProperty("plan") LoadPlan plan, @ExchangeProperty("step") Step step) {
        try (Connection connection = warehouse.connect(plan.job().lockWait())) {
            for (String statement : statements) {
                Sql.execute(connection, statement);
            }
        } catch (SQLException e) {
            throw Warehouse.failed("keeping up the table, whose new rows are in place", e);
        }
        step.report(Wording.count(statements.size(), "statement"));
    }
}
