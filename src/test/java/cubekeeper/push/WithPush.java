package cubekeeper.push;

import cubekeeper.sandbox.PartitionView;
import cubekeeper.testing.Shop;
import cubekeeper.testing.WithJobs;
import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;

/** The shop's cube with a partition to push into, and a table of rows for it. */
abstract class WithPush extends WithJobs {
    static final String JOB = """
            push:
              type: push
              source: {query: SELECT * FROM dbo.Feed}
              database: Demo
              cube: Sales
              measure-group: Internet Sales
              partition: Pushed
              method: full
              request-megabytes: 1
            """;
    static final String ADD = JOB.replace("full", "add");

    @BeforeEach
    void makePartition() throws IOException {
        shop.sql("""
                CREATE TABLE dbo.Feed AS SELECT * FROM dbo.FactInternetSales;
                INSERT INTO dbo.DimDate VALUES (20140101); INSERT INTO dbo.DimProduct VALUES (1)""");
        rig.byHand(Shop.GROUP.create("Pushed", Shop.QUERY));
        rig.configure(JOB);
    }

    /** Some 9,500 of them fill a request. */
    void feed(int rows) {
        shop.sql("TRUNCATE dbo.Feed; INSERT INTO dbo.Feed SELECT 1, 20140101, NULL, 1, 1, n FROM generate_series(1, "
                + rows + ") n");
    }

    PartitionView pushed() {
        return shop.partition("Pushed");
    }

    PushReport push() {
        return (PushReport) rig.run().report();
    }
}
