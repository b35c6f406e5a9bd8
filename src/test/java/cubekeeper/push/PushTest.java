package cubekeeper.push;

import static org.assertj.core.api.Assertions.assertThat;

import cubekeeper.failure.ErrorCode;
import cubekeeper.run.RunOptions;
import cubekeeper.sandbox.Fault;
import cubekeeper.testing.Shop;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PushTest extends WithPush {
    @ParameterizedTest
    @CsvSource({"full, ProcessData, true", "data-only, ProcessData, false", "add, ProcessData, true"})
    void rowsGoInBoundedRequestsAndCommitOnce(String method, String first, boolean indexed) throws IOException {
        rig.configure(JOB.replace("full", method));
        feed(30_000);
        List<Long> seen = new CopyOnWriteArrayList<>();
        rig.sandbox().afterEachCommit(() -> seen.add(pushed().rows()));

        assertThat(push().requests()).isEqualTo(3);

        assertThat(seen).containsExactly(30_000L);
        assertThat(rig.writes()).allMatch(request -> request.length() <= 1 << 20);
        assertThat(rig.sandbox().work()).containsSequence(first + " pushed to Pushed", "ProcessAdd pushed to Pushed");
        assertThat(pushed().indexed()).isEqualTo(indexed);
        assertThat(pushed().measures().get("Sales Amount")).isEqualByComparingTo("450015000");
        assertThat(pushed().annotations().get("Cubekeeper")).contains("\"run\":1");
    }

    /** The writes are the dimensions, two requests of rows, the annotation and the commit. */
    @ParameterizedTest
    @CsvSource({
        "FAIL_AS_FAULT, 3",
        "DROP_AFTER_COMMIT, 3",
        "HTML_503, 4",
        "DROP_BEFORE_COMMIT, 5",
        "DROP_AFTER_COMMIT, 5",
        "CUT_REPLY, 5",
        "OUTLIVE, 2",
        "OUTLIVE, 5"
    })
    void anAddIsAllOrNothingAndNeverAddsTwice(Fault fault, int write) throws IOException {
        rig.configure(ADD);
        feed(15_000);
        rig.sandbox().inject(fault, write);

        assertThat(rig.attempt(RunOptions.DEFAULT).failure()).isNotNull();
        assertThat(pushed().rows()).isIn(0L, 15_000L);
        assertThat(rig.replay(1).failure()).isNull();

        assertThat(pushed().rows()).isEqualTo(15_000);
    }

    @Test
    void aRetryAfterALostReplyFindsItsRowsThere() throws IOException {
        rig.allowRetries(1);
        rig.configure(ADD);
        feed(5);
        rig.sandbox().inject(Fault.DROP_AFTER_COMMIT, 4);

        assertThat(push().summary()).isEqualTo("Run 1 has pushed its 5 rows already.");

        assertThat(pushed().rows()).isEqualTo(5);
    }

    @Test
    void aNewRunAfterALostReplyAddsNothingTwiceEither() throws IOException {
        rig.configure(ADD);
        feed(5);
        rig.sandbox().inject(Fault.DROP_AFTER_COMMIT, 4);
        rig.fails(ErrorCode.SSAS_OUTCOME_UNKNOWN);
        assertThat(push().summary()).contains("already");

        feed(6);
        rig.sandbox().inject(Fault.DROP_AFTER_COMMIT, 3);
        rig.fails(ErrorCode.SSAS_OUTCOME_UNKNOWN);
        feed(0);
        rig.fails(ErrorCode.OUTCOME_UNKNOWN);
        feed(7);
        assertThat(rig.fails(ErrorCode.OUTCOME_UNKNOWN).problem()).startsWith("Run 3 added 6 rows");
        assertThat(pushed().rows()).isEqualTo(11);

        assertThat(rig.cli("replay", "5", "--repeat-unknown").exit()).isZero();
        assertThat(pushed().rows()).isEqualTo(18);
    }

    @Test
    void anAddTakesNeitherTheSameRowsNorTheSameFileTwice() throws IOException {
        feed(5);
        push();
        rig.configure(ADD);
        push();
        assertThat(push().summary()).isEqualTo("Run 2 has pushed its 5 rows already.");

        String header = "OrderDateKey,CustomerKey,ProductKey,OrderQuantity,SalesAmount\n";
        rig.configure(ADD.replace("{query: SELECT * FROM dbo.Feed}", "{file: '*.csv'}"));
        file("a.csv", header + "20140101,1,1,1,1\n");
        push();
        file("b.csv", header + "20140101,1,1,1,2\n");
        push();

        assertThat(push().summary()).isEqualTo("There is no new file to add.");
        assertThat(rig.cli("plan", "push").out()).contains("no new file");
        assertThat(pushed().rows()).isEqualTo(12);
    }

    @Test
    void rowsThatTheServerDiscardsCountAsLost() throws IOException {
        rig.configure(JOB + "  error-configuration: {key-not-found: ignore-error, key-error-action: discard-record}");
        feed(200);
        push();
        assertThat(rig.sandbox().work()).contains("ProcessFull pushed to Pushed");
        shop.sql("UPDATE dbo.Feed SET ProductKey = 9 WHERE SalesAmount > 10");

        assertThat(rig.fails(ErrorCode.SHRINK).problem()).contains("from 200 to 10 rows");
    }

    @Test
    void anAddThatAnotherJobHasReplacedIsReplayed() throws IOException {
        rig.configure(ADD + JOB.replace("push:", "other:").replace("dbo.Feed", "dbo.Feed LIMIT 1"));
        feed(5);
        rig.sandbox().inject(Fault.DROP_AFTER_COMMIT, 4);
        rig.fails(ErrorCode.SSAS_OUTCOME_UNKNOWN);
        rig.cli("run", "other");

        rig.replay(1);

        assertThat(pushed().rows()).isEqualTo(6);
    }

    @Test
    void theTransactionOfAKilledPushIsRolledBackByTheNext() throws Exception {
        rig.configure(ADD);
        feed(15_000);
        rig.sandbox().inject(Fault.HOLD, 3);
        Process process = start("run", "push");
        await(() -> rig.sandbox().work().contains("ProcessAdd pushed to Pushed"));
        process.destroyForcibly().waitFor();
        rig.sandbox().releaseHeldBatch();
        awaitNoLocks();

        assertThat(rig.replay(1).failure()).isNull();

        assertThat(pushed().rows()).isEqualTo(15_000);
    }

    @Test
    void aMissingKeyUpdatesTheDimensionsOnce() throws IOException {
        rig.allowRetries(3);
        rig.configure(JOB);
        feed(5);
        push();
        shop.sql("UPDATE dbo.Feed SET ProductKey = 2; INSERT INTO dbo.DimProduct VALUES (2)");

        push();

        assertThat(pushed().byKey("Order Quantity", "ProductKey")).containsOnlyKeys("2");
    }

    @Test
    void aFullPushAsksBeforeItLosesMostRows() {
        feed(200);
        push();
        feed(50);
        rig.fails(ErrorCode.SHRINK);
        feed(0);
        rig.fails(ErrorCode.BAD_SOURCE);
        assertThat(pushed().rows()).isEqualTo(200);

        rig.run(RunOptions.DEFAULT.allowingShrink(true));

        assertThat(pushed().rows()).isZero();
    }

    @Test
    void filesAreMappedByTheCubesBindingsAndByTheSettings() throws IOException {
        file("a.csv", "orderdatekey;Customer;ProductKey;OrderQuantity;Amount\r\n20140101;1;1;2;1,5\r\n");
        rig.configure(JOB.replace("{query: SELECT * FROM dbo.Feed}", "{file: '*.csv'}")
                + "  mappings: {customer.customer: Customer, Sales Amount: Amount}");

        assertThat(rig.cli("plan", "push", "--script").out())
                .containsPattern("Customer.Customer +Customer")
                .contains("PushedDataSource");
        assertThat(rig.writes()).isEmpty();
        push();

        assertThat(pushed().measures().get("Sales Amount")).isEqualByComparingTo("1.5");
        assertThat(pushed().measures().get("Internet Sales Count")).isEqualByComparingTo("1");
    }

    @Test
    void everyFaultOfTheMappingIsListedBeforeAnythingIsSent() throws IOException {
        rig.configure(
                JOB.replace("SELECT *", "SELECT ProductKey") + "  mappings: {Sales Amont: a, Product.Product: [a, b]}");

        assertThat(rig.refuses(ErrorCode.BAD_MAPPING).problem())
                .contains(
                        "'Date.Date' has no",
                        "'Customer.Customer' has no",
                        "'Order Quantity' has no",
                        "takes 1 column, not 2",
                        "Did you mean 'Sales Amount'");
    }

    @Test
    void aValueOfTheWrongTypeInTheLastRowChangesNothing() {
        feed(5);
        push();
        feed(15_000);
        shop.sql(
                "ALTER TABLE dbo.Feed ALTER OrderQuantity TYPE text; INSERT INTO dbo.Feed (OrderQuantity) VALUES ('many')");

        assertThat(rig.fails(ErrorCode.BAD_VALUE).problem())
                .contains("row 15,001", "orderquantity: 'many' is not a number");

        assertThat(pushed().rows()).isEqualTo(5);
        assertThat(rows("SELECT * FROM cubekeeper.xmla_session")).isEmpty();
    }

    @Test
    void anEditionWithoutPushModeIsRefused() {
        rig.sandbox().claimEdition("Standard64");

        assertThat(rig.refuses(ErrorCode.BAD_TARGET).problem()).contains("Standard64, has no push mode");
    }

    @Test
    void aPartitionOfACubeJobIsRefused() throws IOException {
        rig.configure(JOB + Shop.JOB);
        assertThat(rig.refuses(ErrorCode.BAD_TARGET).problem()).contains("managed by a cube job");

        shop.sell(20140102);
        rig.configure(Shop.JOB.replace("OrderDateKey", "OrderDateKey, leave-partitions: [Pushed]"));
        rig.run();
        rig.configure(JOB.replace("Pushed", "Internet_Sales_20140101_20140131"));
        rig.refuses(ErrorCode.BAD_TARGET);
    }

    @ParameterizedTest
    @ValueSource(strings = {", template: Template, date-column: OrderDateKey, leave-partitions: [Pushed]", ""})
    void aCubeJobNeverOverwritesPushedRows(String group) throws IOException {
        feed(5);
        push();
        shop.sell(20140102);
        rig.configure(Shop.JOB.replace(", template: Template, date-column: OrderDateKey", group) + ADD);

        List.of(1, 2, 3).forEach(flag -> rig.run(RunOptions.flag(flag)));
        assertThat(rig.cli("run", "sales", "--rebuild-dimensions").err()).contains("SHRINK", "pushed into 'Pushed'");
        assertThat(pushed().rows()).isEqualTo(5);

        assertThat(rig.cli("run", "sales", "--rebuild-dimensions", "--allow-shrink")
                        .err())
                .contains("Push them again");
        assertThat(pushed().processed()).isFalse();
        assertThat(rig.cli("run", "push").err()).contains("has been cleared");
    }
}
