package cubekeeper.cube;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import cubekeeper.run.RunOptions;
import cubekeeper.sandbox.Fault;
import cubekeeper.sandbox.PartitionView;
import cubekeeper.sandbox.Request;
import cubekeeper.testing.EngineSchema;
import cubekeeper.testing.Group;
import cubekeeper.testing.Shop;
import cubekeeper.testing.TestDatabase;
import cubekeeper.testing.WithShop;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SeveralGroupsTest extends WithShop {
    private static final String NAME = "Ventes d'été & Продажи <EU>";
    private static final Group OTHER = new Group("Demo", "Sales", "Other", "Warehouse");
    private static final String BOTH = Shop.JOB + "    - name: \"" + NAME + "\"\n";
    private static final String WITH_TEMPLATE = "      template: Modèle\n      date-column: 'дата & \"jour\"'\n";

    @Override
    protected Shop newShop() throws Exception {
        return new Shop(
                TestDatabase.onPostgres(),
                model -> Shop.withMoreGroups(List.of("Other"))
                        .apply(model)
                        .replaceFirst("<Name>Other</Name>", "<Name>Ventes d'été &amp; Продажи &lt;EU></Name>"));
    }

    @BeforeEach
    void sell() {
        shop.sellTheUsual();
    }

    @Test
    void namesStayTextInXmlSqlAndTheLog() throws IOException {
        giveOtherATemplate();
        rig.configure(BOTH + WITH_TEMPLATE);
        rig.run();
        shop.sell(20140201);

        rig.run();

        assertThat(rig.writes()).hasSize(2);
        assertThat(rig.work("ProcessUpdate dimension ")).hasSize(3);
        assertThat(rig.work("Merge partition ")).containsExactly("Internet_Sales_2013", "Ventes_d_été_Продажи_EU_2013");
        assertThat(rowsOfOther()).isEqualTo(8);
        assertThat(rig.cli("status", "sales", "--json").out()).contains(NAME);
        rig.run();
        assertThat(rig.writes()).isEmpty();
    }

    @Test
    void withoutChangeDetectionAGroupIsProcessedEveryTime() throws IOException {
        rig.configure(BOTH + "      change-detection: none");
        rig.run();

        rig.run();

        assertThat(rig.partitionsRead()).containsExactly("Other");
    }

    @Test
    void flag2ProcessesGroupsThatTheJobDoesNotList() {
        assertThat(rig.run().warnings()).singleElement().asString().contains(NAME);

        rig.run(RunOptions.flag(2));

        assertThat(rowsOfOther()).isEqualTo(7);
    }

    @Test
    void rebuildingDimensionsRefillsAnotherJobsPartitionsAndTellsThatJob() throws IOException {
        giveOtherATemplate();
        rig.configure(BOTH + WITH_TEMPLATE);
        rig.run();
        rig.configure(Shop.JOB);
        shop.sell(20120602);

        rig.run(new RunOptions(1, null, null, false, true));
        assertThat(rowsOfOther()).isEqualTo(8);

        shop.sql("DELETE FROM dbo.FactInternetSales WHERE ProductKey = 8");
        rig.configure(BOTH + WITH_TEMPLATE);
        rig.run();
        assertThat(rowsOfOther()).isEqualTo(7);
    }

    @Test
    void everyKindOfCommandFitsTheEngineSchema() throws Exception {
        rig.configure(BOTH + """
                  max-parallel: 2
                  error-configuration:
                    key-error-action: discard-record
                    key-error-limit: 10
                    key-error-limit-action: stop-logging
                    key-not-found: report-and-continue
                    key-duplicate: ignore-error
                    null-key-converted-to-unknown: report-and-stop
                    null-key-not-allowed: report-and-stop
                    key-error-log-file: 'D:\\R&D\\keys.log'
                """);
        List<Request> sent = new ArrayList<>();
        for (RunOptions options :
                List.of(RunOptions.DEFAULT, RunOptions.DEFAULT, RunOptions.flag(2), RunOptions.flag(3))) {
            rig.sandbox().inject(Fault.DROP_BEFORE_COMMIT, 1);
            rig.attempt(options);
            rig.run(options);
            sent.addAll(rig.sandbox().requests());
            shop.sell(20140201);
        }

        Set<String> commands = new HashSet<>();
        for (Request request : sent) {
            EngineSchema.validate(request.body()).ifPresent(commands::add);
        }
        assertThat(commands).containsExactlyInAnyOrder("Batch", "Cancel");
        assertThat(sent.stream().map(Request::body).collect(joining()))
                .contains("<Create>", "<Alter ", "<Delete>", "<MergePartitions>", "MaxParallel=\"2\"", "R&amp;D")
                .contains("<NullKeyNotAllowed>ReportAndStop<")
                .doesNotContain("AllowOverwrite", "AllowCreate");
    }

    private void giveOtherATemplate() {
        rig.byHand(
                OTHER.create(
                        "Modèle",
                        "SELECT *, OrderDateKey AS \"дата & \"\"jour\"\"\", '${x} ]]> {{y}} ?' AS note\r\n"
                                + "FROM dbo.FactInternetSales WHERE 1 = 2"),
                OTHER.delete("Other"));
    }

    private long rowsOfOther() {
        return rig.sandbox().partitions("Sales", NAME).stream()
                .mapToLong(PartitionView::rows)
                .sum();
    }
}
