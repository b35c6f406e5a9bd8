package cubekeeper.run;

import static org.assertj.core.api.Assertions.assertThat;

import cubekeeper.failure.ErrorCode;
import cubekeeper.sandbox.Fault;
import cubekeeper.testing.Shop;
import cubekeeper.testing.WithJobs;
import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class RetriesTest extends WithJobs {
    /** Fails the first time with the given state, having left a trace. */
    private static final String FLAKY =
            "DO $$ BEGIN IF nextval('dbo.tries') <= %d THEN RAISE 'flaky' USING ERRCODE = '%s'; END IF; END $$";

    @BeforeEach
    void allowRetries() throws IOException {
        rig.allowRetries(2);
        rig.configure(Shop.JOB);
        shop.sellTheUsual();
        shop.sql("CREATE SEQUENCE dbo.tries");
    }

    @ParameterizedTest
    @EnumSource(names = {"DROP_BEFORE_COMMIT", "DROP_AFTER_COMMIT", "CUT_REPLY", "OUTLIVE", "HTML_503"})
    void aCubeJobLooksAgainAfterALostConnection(Fault fault) {
        rig.sandbox().inject(fault, 1);

        RunResult result = rig.run();

        assertThat(result.warnings()).singleElement().asString().startsWith("Attempt 1 failed.");
        assertThat(rig.steps(result)).containsSubsequence("send-batch", "back-off", "await-earlier-batch", "read-cube");
        shop.assertCubeIsRight();
    }

    @Test
    void aMissingKeyUpdatesEvenStaticDimensionsAndIsTriedOnlyOnceMore() throws IOException {
        rig.configure(Shop.JOB + "  static-dimensions: [Date]");
        rig.run();
        shop.sell(20140116);

        assertThat(rig.run().warnings()).singleElement().asString().contains("attribute key cannot be found");
        shop.assertCubeIsRight();

        shop.sql("UPDATE dbo.FactInternetSales SET CustomerKey = 9");
        rig.fails(ErrorCode.SSAS_ERROR);
        assertThat(rig.writes()).hasSize(2);
        assertThat(rig.cli("history", "3").out()).contains("The command that was sent:\n<Batch");
    }

    @Test
    void forcedWorkThatHasCommittedIsNotReplayed() {
        rig.sandbox().inject(Fault.FAIL_AS_FAULT, 2);
        assertThat(rig.attempt(RunOptions.flag(3)).failure()).isNotNull();
        rig.sandbox().forget();

        assertThat(rig.replay(1).failure()).isNull();

        assertThat(rig.partitionsRead()).containsExactlyInAnyOrder("Internet_Sales_2012", "Internet_Sales_2013");
        shop.assertCubeIsRight();
    }

    @ParameterizedTest
    @CsvSource({
        "true,  40P01, 1, succeeded, 1 2 2 3",
        "true,  55P03, 9, failed,    1 2 2 2",
        "true,  23505, 1, failed,    1 2",
        "false, 40P01, 1, failed,    1 2"
    })
    void aQueryIsRetriedOnlyIfItIsRepeatableAndTheFaultMayPass(
            boolean repeatable, String state, int failures, String status, String expected) throws IOException {
        rig.configure("totals: {type: aggregates, group: 1, repeatable: " + repeatable + "}");
        query(1, TRACE.formatted("1"));
        query(2, TRACE.formatted("2"), FLAKY.formatted(failures, state));
        query(3, TRACE.formatted("3"));

        assertThat(rig.attempt(RunOptions.DEFAULT).status()).hasToString(status);

        assertThat(String.join(" ", trace())).isEqualTo(expected);
    }

    @Test
    void aScriptThatLosesItsConnectionHasAnUnknownOutcomeAndIsNotRetried() throws IOException {
        rig.configure("a: {type: sql, sql: SELECT pg_terminate_backend(pg_backend_pid())}");

        assertThat(rig.steps(rig.attempt(RunOptions.DEFAULT))).doesNotContain("back-off");

        assertThat(rig.replay(1).failure().code()).isEqualTo(ErrorCode.OUTCOME_UNKNOWN);
    }

    @Test
    void aLoadStartsAgainAfterItsSourceBrokeOff() throws IOException {
        rig.configure(
                "load: {type: load, target: dbo.DimCustomer, mode: replace, source: {query: \"SELECT 7 AS CustomerKey"
                        + " WHERE nextval('dbo.tries') > 1 OR pg_terminate_backend(pg_backend_pid())\"}}");

        assertThat(rig.run().warnings()).hasSize(1);

        assertThat(rows("SELECT * FROM dbo.DimCustomer")).containsExactly("7");
    }
}
