package cubekeeper.ops;

import static org.assertj.core.api.Assertions.assertThat;

import cubekeeper.app.Settings;
import cubekeeper.sandbox.Fault;
import cubekeeper.testing.Cli;
import cubekeeper.testing.Shop;
import cubekeeper.warehouse.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.Collections;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Instances that die or stop, and servers that restart under them. */
class OutageTest extends WithService {
    private static final String NIGHT =
            "night: {type: pipeline, steps: [a, sales, b]%s}\n" + tracing("a", "") + Shop.JOB + tracing("b", "");

    @BeforeEach
    void sell() {
        shop.sellTheUsual();
    }

    @Test
    void eachFiringRunsOnceAndTheRunOfAKilledInstanceIsTakenUpByTheOther() throws Exception {
        String ticking = "tick: {type: sql, sql: SELECT 1, repeatable: true, schedule: '* * * * * ?'}\n";
        rig.write(NIGHT.formatted(", schedule: '0 0 0 1 1 ? 2099'") + ticking, CONSOLE);
        rig.sandbox().inject(Fault.HOLD, 1);
        Process first = start("serve");
        try {
            await(() -> rows("SELECT 1 FROM cubekeeper.run").size() > 0);
            shop.sql("UPDATE cubekeeper.qrtz_triggers SET next_fire_time = start_time WHERE job_name = 'night'");
            await(() -> !rig.partitionsRead().isEmpty());
            serve();
            await(() -> log.stream().anyMatch(line -> line.matches("\\[tick] Run \\d+: succeeded.*"))
                    || rows("SELECT 1 FROM cubekeeper.run WHERE job = 'tick'").size() > 8);
            assertThat(get("api/jobs/night").get("state").asText()).isEqualTo("running");
        } finally {
            first.destroyForcibly().waitFor();
        }
        rig.sandbox().releaseHeldBatch();

        awaitNight();
        awaitLog("[night] Not run on schedule");

        assertThat(rows("SELECT started_by, status FROM cubekeeper.run WHERE job = 'night' ORDER BY run_id"))
                .containsExactly("schedule interrupted", "takeover succeeded");
        assertThat(
                        rows(
                                "SELECT LEFT(requested_at, 19) FROM cubekeeper.run WHERE job = 'tick' AND started_by = 'schedule'"))
                .doesNotHaveDuplicates();
    }

    @Test
    void anInstanceWithOtherJobsStopsNoSchedule() throws Exception {
        String job = "type: sql, repeatable: true, schedule: '* * * * * ?'";
        serve(tracing("one", "").replace("type: sql", job));
        Path other = file("other.yaml", Files.readString(rig.settingsFile()).replaceAll("\\bone\\b", "two"));
        Process second = Cli.start("-XX:TieredStopAtLevel=1", other, "serve");
        try {
            await(() -> trace().contains("two"));
            shop.sql("DELETE FROM dbo.Trace");

            await(() -> Collections.frequency(trace(), "one") > 1 && Collections.frequency(trace(), "two") > 1);
        } finally {
            second.destroyForcibly().waitFor();
        }
        assertThat(rows("SELECT DISTINCT job_name FROM cubekeeper.qrtz_triggers WHERE trigger_type = 'CLOCK'"))
                .containsExactlyInAnyOrder("one", "two");
    }

    @Test
    void aRunThatAStopCutShortGoesOnAtTheNextStart() throws IOException {
        beginNightAndHoldItsBatch();

        stopService();
        assertThat(rows("SELECT status, error_code FROM cubekeeper.run WHERE run_id = 1"))
                .containsExactly("interrupted STOPPED");
        serve();

        awaitNight();
    }

    /** Killing one of its processes makes PostgreSQL end them all and recover from its log. */
    @Test
    void theServiceRidesOutACrashOfTheWarehouse() throws Exception {
        beginNightAndHoldItsBatch();
        shop.sql("CHECKPOINT");

        try (Connection victim = rig.database().warehouse().connect()) {
            ProcessHandle.of(Sql.one(victim, "SELECT pg_backend_pid()", row -> row.getLong(1)))
                    .orElseThrow()
                    .destroyForcibly();
        }

        awaitLog("[night] Run 1: failed");
        awaitLog("[night] Taking up run 1");
        awaitNight();
        await(() -> call("GET", "health/ready").statusCode() == 200);
    }

    @Test
    void theServiceRidesOutARestartOfAnalysisServices() throws IOException {
        rig.allowRetries(4);
        rig.configure(Shop.JOB);
        serve(NIGHT.formatted(""));
        rig.sandbox().close();
        post("api/jobs/night/run");
        awaitLog("Trying again in 2.0 s");

        rig.redeploy();
        shop.makeTemplate();

        awaitNight();
    }

    @Test
    void itStartsWithoutTheWarehouseAndSaysThatItIsNotReady() throws IOException {
        Files.writeString(
                rig.settingsFile(), "warehouse: {url: 'jdbc:postgresql://127.0.0.1:" + freePort() + "/x'}\n" + CONSOLE);
        service = new Service(() -> Settings.read(rig.settingsFile(), Map.of()), log::add);
        awaitLog("Not ready: Cannot connect");

        assertThat(Stream.of("health/live", "health/ready", "api/jobs", "metrics")
                        .map(path -> call("GET", path).statusCode()))
                .containsExactly(200, 503, 503, 200);

        rig.write(NIGHT.formatted(""), CONSOLE);
        await(service::isReady);
    }

    private void beginNightAndHoldItsBatch() throws IOException {
        serve(NIGHT.formatted(""));
        rig.sandbox().inject(Fault.HOLD, 1);
        post("api/jobs/night/run");
        await(() -> !rig.partitionsRead().isEmpty());
    }

    private void awaitNight() {
        await(() -> log.stream().anyMatch(line -> line.matches("(?s)\\[night] Run \\d+: succeeded.*")));
        assertThat(trace()).containsExactly("a", "b");
        shop.assertCubeIsRight();
    }
}
