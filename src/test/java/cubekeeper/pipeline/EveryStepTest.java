package cubekeeper.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import cubekeeper.run.RunOptions;
import cubekeeper.testing.Shop;
import cubekeeper.testing.WithJobs;
import cubekeeper.warehouse.Sql;
import java.io.IOException;
import java.sql.Connection;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A pipeline of every job type is stopped at each of its steps in turn, by a trigger on the journal, and replayed. */
class EveryStepTest extends WithJobs {
    private static final String JOBS = """
            nightly: {type: pipeline, steps: [[members, package], load, totals, sales]}
            members:
              type: sql
              repeatable: true
              sql: |
                DELETE FROM dbo.DimProduct; INSERT INTO dbo.DimProduct VALUES (1), (2);
                DELETE FROM dbo.DimDate; INSERT INTO dbo.DimDate VALUES (20120601), (20140115)
            package: {type: command, repeatable: true, command: [cp, orders.txt, orders.csv]}
            load: {type: load, source: {file: '*.csv'}, target: dbo.FactInternetSales, mode: append, omit-columns: [OrderDate]}
            totals: {type: aggregates, group: 1}
            """ + Shop.JOB;

    private List<String> steps;
    private List<String> undisturbed;

    @BeforeEach
    void runUndisturbed() throws IOException {
        rig.configure(JOBS);
        file(
                "orders.txt",
                "ProductKey,OrderDateKey,CustomerKey,OrderQuantity,SalesAmount\n1,20120601,1,1,5\n2,20140115,1,1,7\n");
        query(1, "INSERT INTO dbo.Trace (Note) SELECT 'sum ' || SUM(SalesAmount) FROM dbo.FactInternetSales");
        query(2, TRACE.formatted("2a"), TRACE.formatted("2b"));
        rig.run();
        undisturbed = state();
        steps = rows("SELECT job, step_number FROM cubekeeper.run JOIN cubekeeper.run_step USING (run_id)");
        assertThat(undisturbed).contains("1 5.0000", "2 7.0000", "sum 12.0000", "2a", "2b", "sales 1");
        assertThat(steps).hasSizeGreaterThan(35);
    }

    /** The step has done its work by then, which is the worst moment. */
    @Test
    void failedAsEachStepEnds() {
        for (String step : steps) {
            startOver("UPDATE OF status", step, "RAISE 'planted'");

            assertThat(rig.attempt(RunOptions.DEFAULT).failure()).as(step).hasMessageContaining("planted");

            replayAndCompare(step);
        }
    }

    @Test
    void killedAsEachStepBegins() throws Exception {
        for (String step : steps) {
            startOver("INSERT", step, "PERFORM pg_advisory_xact_lock(1)");
            try (Connection pauser = rig.database().warehouse().connect()) {
                Sql.execute(pauser, "SELECT pg_advisory_lock(1)");
                Process process = start("run", "nightly");
                try {
                    awaitSessions("wait_event = 'advisory'", 1);
                } finally {
                    process.destroyForcibly().waitFor();
                }
            }
            awaitNoLocks();

            assertThat(rig.cli("history").out())
                    .as(step)
                    .contains("interrupted")
                    .doesNotContain("running");

            replayAndCompare(step);
        }
    }

    private void startOver(String event, String step, String action) {
        shop.sql("""
                TRUNCATE dbo.FactInternetSales, dbo.DimProduct, dbo.DimDate, dbo.Trace, cubekeeper.load_file,
                    cubekeeper.run CASCADE;
                CREATE FUNCTION dbo.stop() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
                    IF (SELECT job FROM cubekeeper.run WHERE run_id = NEW.run_id) || ' ' || NEW.step_number = '%s' THEN
                        %s;
                    END IF;
                    RETURN NEW;
                END $$;
                CREATE TRIGGER stop BEFORE %s ON cubekeeper.run_step FOR EACH ROW EXECUTE FUNCTION dbo.stop()""".formatted(step, action, event));
        rig.redeploy();
        shop.makeTemplate();
    }

    private void replayAndCompare(String step) {
        shop.sql("DROP FUNCTION dbo.stop CASCADE");
        long first =
                Long.parseLong(rows("SELECT MIN(run_id) FROM cubekeeper.run").get(0));

        assertThat(rig.replay(first).failure()).as(step).isNull();

        assertThat(state()).as("after a stop at %s", step).isEqualTo(undisturbed);
    }

    /** The facts, the cube, the traces of the queries, and how often each job has succeeded. */
    private List<String> state() {
        return Stream.of(
                        rows("SELECT * FROM dbo.FactInternetSales ORDER BY 1"),
                        shop.salesInCube().stream().sorted().toList(),
                        List.of(new TreeMap<>(shop.rowsByPartition()).toString()),
                        trace(),
                        rows(
                                "SELECT job, COUNT(*) FROM cubekeeper.run WHERE status = 'succeeded' GROUP BY 1 ORDER BY 1"))
                .flatMap(List::stream)
                .toList();
    }
}
