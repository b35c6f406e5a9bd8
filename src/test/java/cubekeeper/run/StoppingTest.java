package cubekeeper.run;

import static org.assertj.core.api.Assertions.assertThat;

import cubekeeper.failure.Cancellation;
import cubekeeper.failure.ErrorCode;
import cubekeeper.failure.Failure;
import cubekeeper.sandbox.Fault;
import cubekeeper.testing.Cli;
import cubekeeper.testing.Shop;
import cubekeeper.testing.WithJobs;
import cubekeeper.warehouse.Sql;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs that are killed, cancelled or lose their lock in the middle of a step. */
class StoppingTest extends WithJobs {
    private static final String TOTALS = "totals: {type: aggregates, group: 1}\n";
    private static final String GATE = "LOCK TABLE dbo.DimCustomer";
    private static final String AT_GATE = "wait_event = 'relation'";
    private static final String GATED = "INSERT INTO dbo.Trace (Note) SELECT 'gated' FROM dbo.DimCustomer";

    @ParameterizedTest
    @CsvSource({"--skip-unknown, 0, 1 gated 3", "--repeat-unknown, 0, 1 gated gated 3", "--verbose, 1, 1 gated gated 3"
    })
    void afterAKillInsideAQueryOnlyTheOperatorOrTheMarkLetsReplayGoOn(String option, int repeatable, String expected)
            throws Exception {
        rig.configure(TOTALS);
        query(1, TRACE.formatted("1"));
        query(2, GATED);
        query(3, TRACE.formatted("3"));
        CompletableFuture<Cli> replay;
        try (Connection ignored = closeGate()) {
            Process process = start("run", "totals");
            awaitSessions(AT_GATE, 1);
            process.destroyForcibly().waitFor();
            await(() -> rig.cli("history", "1").out().matches("(?s).*run-query +interrupted +query 2.*"));

            Cli asked = rig.cli("replay", "1");
            assertThat(asked.exit()).isEqualTo(1);
            assertThat(asked.err()).contains("OUTCOME_UNKNOWN: Query 2 was cut off", "--skip-unknown");

            shop.sql("UPDATE cubekeeper.aggregate_driver SET repeatable_ind = " + repeatable);
            replay = CompletableFuture.supplyAsync(() -> rig.cli("replay", "1", option));
            // The dead process's statement is still on the server, and nothing may run beside it.
            awaitSessions("wait_event = 'advisory' AND now() - query_start > '0.2 s'", 1);
        }

        assertThat(replay.get().exit()).isZero();
        assertThat(String.join(" ", trace())).isEqualTo(expected);
    }

    @Test
    void aQueryThatWasCutOffBeforeItsLastStepCannotBeSkipped() throws IOException {
        rig.configure(TOTALS);
        query(1, "SELECT pg_terminate_backend(pg_backend_pid())", TRACE.formatted("2"));
        rig.fails(ErrorCode.OUTCOME_UNKNOWN);

        Cli replay = rig.cli("replay", "1", "--skip-unknown");

        assertThat(replay.exit()).isEqualTo(1);
        assertThat(replay.err()).contains("cut off in step 1", "cannot be skipped");
    }

    /** As a terminal or a service manager does it, to the program and then to us. */
    @ParameterizedTest
    @ValueSource(strings = {"trap \"exit 0\" TERM; kill $PPID $$", "kill -9 $$"})
    void aProgramThatIsSignalledHasAnUnknownOutcome(String script) throws Exception {
        rig.configure("a: {type: command, command: [sh, -c, '" + script + "']}");

        assertThat(start("run", "a").waitFor()).isEqualTo(1);

        assertThat(rig.replay(1).failure().problem()).startsWith("The program was cut off");
    }

    @Test
    void sigtermCancelsEveryJobOfAPipelineOnItsServer() throws Exception {
        shop.sellTheUsual();
        rig.configure(
                "all: {type: pipeline, steps: [[totals, sales], last]}\n" + TOTALS + Shop.JOB + tracing("last", ""));
        query(1, "SELECT pg_sleep(100)");
        rig.sandbox().inject(Fault.HOLD, 1);
        Process process = start("run", "all");
        try {
            awaitSessions("wait_event = 'PgSleep'", 1);
            await(() -> !rig.partitionsRead().isEmpty());

            process.toHandle().destroy();

            assertThat(process.waitFor()).isEqualTo(1);
            assertThat(process.errorReader().lines())
                    .contains("Error CANCELLED: It was cancelled by Ctrl-C or SIGTERM.");
        } finally {
            process.destroyForcibly();
        }
        awaitSessions("wait_event = 'PgSleep'", 0);
        rig.sandbox().releaseHeldBatch();
        assertThat(shop.rowsByPartition()).isEmpty();
        assertThat(rows("SELECT status FROM cubekeeper.run")).containsExactly("cancelled", "cancelled", "cancelled");

        shop.sql("UPDATE cubekeeper.aggregate_query SET query = 'SELECT 1'");
        assertThat(rig.replay(1).failure()).isNull();
        shop.assertCubeIsRight();
    }

    @Test
    void aCancelledLoadStopsItsSourceAndLeavesNoShadow() throws Exception {
        rig.configure(
                "load: {type: load, target: dbo.DimProduct, mode: replace, source: {query: 'SELECT 1 AS ProductKey FROM pg_sleep(100)'}}");
        Cancellation cancellation = new Cancellation();
        CompletableFuture<RunResult> run =
                CompletableFuture.supplyAsync(() -> cancellation.within(() -> rig.attempt(RunOptions.DEFAULT)));
        awaitSessions("wait_event = 'PgSleep'", 1);

        cancellation.cancel(Failure.cancelled("by a test"));

        assertThat(run.get().status()).isEqualTo(Status.CANCELLED);
        awaitSessions("wait_event = 'PgSleep'", 0);
        assertThat(rows("SELECT step, status FROM cubekeeper.run_step ORDER BY step_number"))
                .endsWith("load-shadows cancelled", "drop-shadows succeeded");
    }

    @Test
    void aRunThatLosesItsLockStopsInTheMiddleOfAStatement() throws Exception {
        rig.allowRetries(3);
        rig.configure("a: {type: sql, repeatable: true, sql: \"" + GATED + "\"}");
        try (Connection ignored = closeGate()) {
            CompletableFuture<Failure> run = CompletableFuture.supplyAsync(() -> rig.fails(ErrorCode.LOCK_LOST));
            awaitSessions(AT_GATE, 1);

            shop.sql(
                    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database()"
                            + " AND wait_event <> 'relation' AND pid IN (SELECT pid FROM pg_locks WHERE locktype = 'advisory')");

            run.get();
            awaitSessions(AT_GATE, 0);
        }
        assertThat(trace()).isEmpty();
    }

    private Connection closeGate() throws SQLException {
        Connection gate = rig.database().warehouse().connect();
        gate.setAutoCommit(false);
        Sql.execute(gate, GATE);
        return gate;
    }
}
