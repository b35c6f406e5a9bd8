package cubekeeper.benchmark;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import cubekeeper.ops.WithService;
import cubekeeper.testing.Shop;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Prints the service's figures in docs/performance.md. Run it with: mvn test -Dtest=ServiceBenchmark */
class ServiceBenchmark extends WithService {
    private static final String JOBS = """
            night: {type: pipeline, steps: [[load, totals], sales], schedule: '0 30 2 * * ?'}
            load: {type: load, source: {query: SELECT 1 AS CustomerKey}, target: dbo.DimCustomer, mode: replace}
            totals: {type: aggregates, group: 1}
            """ + Shop.JOB;

    @BeforeEach
    void fill() {
        shop.sellTheUsual();
        query(1, "SELECT 1 / (nextval('dbo.n') % 10)");
        shop.sql("CREATE SEQUENCE dbo.n");
    }

    /** A tenth of the nights fail and are replayed, and the settings are reloaded between the readings. */
    @Test
    void soak() throws IOException {
        serve(JOBS);
        for (int reading = 1; reading <= 5; reading++) {
            while (rows("SELECT run_id FROM cubekeeper.run").size() < reading * 500) {
                shop.sql("UPDATE dbo.FactInternetSales SET SalesAmount = SalesAmount + 1 WHERE ProductKey = 7");
                JsonNode night = post("api/jobs/night/run?wait");
                if (!night.get("error").isNull()) {
                    assertThat(post("api/runs/" + night.get("run") + "/replay?wait")
                                    .get("error")
                                    .isNull())
                            .isTrue();
                }
                rig.sandbox().forget();
            }
            log.clear();
            rig.write(JOBS, CONSOLE + "journal-retention-days: " + reading);
            awaitLog("reloaded");
            assertThat(post("api/jobs/night/run?wait").get("run").asInt()).isPositive();
            // The serial collector leaves dead space in three of four full collections.
            IntStream.range(0, 4)
                    .forEach(each -> ManagementFactory.getMemoryMXBean().gc());
            System.out.printf(
                    Locale.ROOT,
                    "SERVICE after %d runs: %.1f MB of heap, %d threads, %s connections%n",
                    reading * 500,
                    ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() / 1e6,
                    ManagementFactory.getThreadMXBean().getThreadCount(),
                    rows("SELECT COUNT(*) FROM pg_stat_activity WHERE datname = current_database()")
                            .get(0));
        }
    }

    @Test
    void pagesAndStartWithALongJournal() throws Exception {
        String more =
                IntStream.range(0, 46).mapToObj(job -> tracing("job" + job, "")).collect(joining());
        shop.sql("""
                INSERT INTO cubekeeper.run (job, job_type, options, status, started_at, ended_at, message)
                SELECT 'job' || n % 46, 'sql', '--history-flag 1', 'succeeded', now(), now(), repeat('x', 100) FROM generate_series(1, 100000) n;
                INSERT INTO cubekeeper.run_step (run_id, step_number, step, status, started_at)
                SELECT run_id, n, 'step', 'succeeded', started_at FROM cubekeeper.run, generate_series(1, 10) n;
                ANALYZE""");
        serve(JOBS + more);
        post("api/jobs/night/run?wait");
        for (String page : List.of(
                "api/jobs",
                "api/runs?job=job7&before=50000",
                "api/runs/100001",
                "api/jobs/sales/partitions",
                "metrics")) {
            double[] seconds = Timing.medians(
                    () -> assertThat(call("GET", page).statusCode()).isEqualTo(200));
            System.out.printf(Locale.ROOT, "SERVICE %s: %.0f ms%n", page, seconds[0] * 1000);
        }
        stopService();
        AtomicReference<Process> last = new AtomicReference<>();
        Timing.Task stop = () -> Optional.ofNullable(last.get())
                .ifPresent(process -> process.destroyForcibly().onExit().join());
        Timing.launch("256m", rig.settingsFile(), "plan", "night");
        double[] seconds = Timing.medians(stop, List.of(() -> {
            last.set(new ProcessBuilder(
                            "./cubekeeper",
                            "serve",
                            "--config",
                            rig.settingsFile().toString())
                    .start());
            assertThat(last.get().errorReader().lines().anyMatch(line -> line.endsWith(" Ready")))
                    .isTrue();
        }));
        stop.run();
        System.out.printf(Locale.ROOT, "SERVICE ready in %.1f s%n", seconds[0]);
    }
}
