package cubekeeper.cube;

import static org.assertj.core.api.Assertions.assertThat;

import cubekeeper.failure.ErrorCode;
import cubekeeper.failure.Failure;
import cubekeeper.run.RunOptions;
import cubekeeper.run.RunResult;
import cubekeeper.testing.Shop;
import cubekeeper.testing.WithShop;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What the cube job must do on every warehouse. */
abstract class CubeJobContract extends WithShop {
    @Test
    void loadsMergesAndLogs() {
        shop.sellTheUsual();
        rig.run();
        shop.sell(20140203);
        RunResult second = rig.run();
        shop.sell(20120707);
        rig.run();

        shop.assertCubeIsRight();
        assertThat(log())
                .containsExactly(
                        "Internet_Sales_2012 Yearly 2012-01-01 2012-12-31 Active null 3 2012-12-31 2",
                        "Internet_Sales_2013 Yearly 2013-01-01 2013-11-30 Active null 3 2013-11-01 1",
                        "Internet_Sales_20131101_20131130 Monthly 2013-11-01 2013-11-30 Merged Internet_Sales_2013 1 2013-11-01 1",
                        "Internet_Sales_20131201_20131231 Monthly 2013-12-01 2013-12-31 Active null 1 2013-12-31 1",
                        "Internet_Sales_20140101_20140131 Monthly 2014-01-01 2014-01-31 Active null 1 2014-01-15 1",
                        "Internet_Sales_20140201_20140228 Monthly 2014-02-01 2014-02-28 Active null 1 2014-02-03 1");
        assertThat(rig.database()
                        .rows("SELECT Task_Name, Event FROM cubekeeper.SSISLog WHERE Run_Id = ?", second.run()))
                .hasSize(rig.steps(second).size() + 1)
                .contains("send-batch OnPostExecute", "null OnPostExecute");
        assertThat(rig.cli("status", "sales").out())
                .contains("sales: succeeded (run 3")
                .containsPattern("Internet_Sales_2012 +Yearly +Active +2012-01-01 +2012-12-31 +3 ");

        rig.run(RunOptions.flag(3));
        assertThat(log()).hasSize(5).allMatch(row -> row.contains(" Active ") && row.endsWith(" 1"));
    }

    @Test
    void theLogIsRebuiltFromTheServerAndNeverPlannedFrom() {
        shop.sellTheUsual();
        rig.run();
        List<String> before = log();
        shop.sql("DELETE FROM cubekeeper.PartitionLog WHERE Partition_Type = 'Yearly'");
        shop.sql("UPDATE cubekeeper.PartitionLog SET Row_Count = 99");

        rig.run();

        assertThat(rig.writes()).isEmpty();
        assertThat(log()).isEqualTo(before);
    }

    @Test
    void timestampsAtTheEdgesOfAMonthFallOnTheRightSide() throws IOException {
        rig.configure(Shop.JOB.replace("OrderDateKey", "orderdate"));
        List<String> times = List.of(
                "2013-10-31T23:59:59.997", "2013-11-01T00:00:00", "2013-12-31T23:59:59.997", "2014-01-01T00:00:00");
        for (int sale = 1; sale <= times.size(); sale++) {
            shop.sell(20130101);
            shop.sql("UPDATE dbo.FactInternetSales SET OrderDate = '" + times.get(sale - 1) + "' WHERE ProductKey = "
                    + sale);
        }
        shop.sell(20130101);

        rig.run();

        assertThat(shop.rowsByPartition())
                .isEqualTo(Map.of(
                        "2013",
                        1L,
                        "20131101_20131130",
                        1L,
                        "20131201_20131231",
                        1L,
                        "20140101_20140131",
                        1L,
                        "Undated",
                        1L));
        shop.assertCubeIsRight();
    }

    @Test
    void keysThatAreNoDatesAreCountedOnce() {
        shop.sellTheUsual();
        shop.sell(null, -1, 99991231, 19000101, 20131131, 20131200, 20121300);

        rig.run();

        assertThat(shop.rowsByPartition())
                .containsEntry("Undated", 4L)
                .containsEntry("20131101_20131130", 3L)
                .containsEntry("2012", 3L);
        shop.assertCubeIsRight();
        shop.move(9, 20140116);
        rig.run();
        assertThat(rig.partitionsRead())
                .containsExactlyInAnyOrder("Internet_Sales_Undated", "Internet_Sales_20140101_20140131");
        shop.assertCubeIsRight();
    }

    @Test
    void aUnionTemplateIsCutAsAWhole() {
        shop.sellTheUsual();
        rig.byHand(Shop.GROUP.alter(Shop.TEMPLATE, """
                SELECT * FROM dbo.FactInternetSales WHERE (ProductKey < 3 OR ProductKey = 7) AND 1=0 -- web?
                UNION ALL
                SELECT * FROM dbo.FactInternetSales WHERE 1 = 2 AND ProductKey BETWEEN 3 AND 6 AND '1 = 2' <> '1 = 1';
                """, ""));

        rig.run();

        assertThat(shop.rowsByPartition()).containsEntry("2012", 2L).containsEntry("20140101_20140131", 1L);
        shop.assertCubeIsRight();
    }

    @Test
    void aGroupWithoutATemplateIsProcessedWholeWhenItChanges() throws IOException {
        shop.sellTheUsual();
        rig.redeploy();
        rig.configure(Shop.JOB.replace(", template: Template, date-column: OrderDateKey", ""));
        rig.run();
        rig.run();
        assertThat(rig.writes()).isEmpty();

        shop.sql("UPDATE dbo.FactInternetSales SET SalesAmount = -SalesAmount WHERE ProductKey = 2");
        rig.run();

        assertThat(rig.partitionsRead()).containsExactly("Internet Sales");
        assertThat(log()).containsExactly("Internet Sales Whole null null Active null 7 null 2");
        shop.assertCubeIsRight();
    }

    @Test
    void aFailureIsJournalledWithItsCause() {
        shop.sellTheUsual();
        shop.sell(-1);
        shop.sql("DELETE FROM dbo.DimDate WHERE DateKey = -1");

        Failure failure = rig.fails(ErrorCode.SSAS_ERROR);

        assertThat(failure.problem().lines().findFirst().orElseThrow()).contains("key cannot be found", "'-1'");
        assertThat(failure.problem()).containsIgnoringCase("without a usable date in 'OrderDateKey': -1 (1 row)");
        assertThat(failure.nextStep()).contains("error-configuration");
        assertThat(rig.database().rows("SELECT status, error_code FROM cubekeeper.run"))
                .containsExactly("failed SSAS_ERROR");
        assertThat(rig.database().rows("SELECT Task_Name FROM cubekeeper.SSISLog WHERE Event = 'OnError'"))
                .containsExactlyInAnyOrder("check-reply", "create-and-process-partitions", "null");
        assertThat(rig.database().rows("SELECT session_id FROM cubekeeper.xmla_session"))
                .isEmpty();
    }

    private List<String> log() {
        return rig.database()
                .rows("SELECT Partition_Name, Partition_Type, From_Date, To_Date, Status, Merged_Into, Row_Count,"
                        + " LastDate_Data, Process_Count FROM cubekeeper.PartitionLog"
                        + " WHERE Last_Processed IS NOT NULL ORDER BY From_Date");
    }
}
