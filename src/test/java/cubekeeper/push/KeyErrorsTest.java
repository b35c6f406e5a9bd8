package cubekeeper.push;

import static org.assertj.core.api.Assertions.assertThat;

import cubekeeper.failure.ErrorCode;
import cubekeeper.testing.Shop;
import cubekeeper.testing.TestDatabase;
import java.io.IOException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each setting of the error configuration, on rows whose bad keys lie in different requests. */
class KeyErrorsTest {
    private Shop shop;

    @BeforeEach
    void open() throws Exception {
        shop = new Shop(
                TestDatabase.onPostgres(),
                model -> nulls(nulls(model, "CustomerKey", "Error"), "OrderDateKey", "UnknownMember"));
        shop.sql("""
                CREATE TABLE dbo.Feed AS SELECT 1 AS ProductKey, 20140101 AS OrderDateKey, 1 AS CustomerKey,
                    1 AS OrderQuantity, n AS SalesAmount FROM generate_series(1, 12000) n;
                INSERT INTO dbo.DimDate VALUES (20140101); INSERT INTO dbo.DimProduct VALUES (1), (1)""");
        shop.rig()
                .byHand(
                        Shop.GROUP
                                .create("Pushed", Shop.QUERY)
                                .replace(
                                        "</Partition>",
                                        "<ErrorConfiguration><KeyErrorLimit>-1</KeyErrorLimit></ErrorConfiguration></Partition>"));
    }

    @AfterEach
    void close() throws IOException {
        shop.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ProductKey = 9 | key-error-limit: 3 | 12000 | 3 converted
            ProductKey = 9, CustomerKey = 9 | key-error-limit: -1, key-error-action: discard-record | 11997 | 3 discarded
            ProductKey = 9 | key-error-limit: 1, key-error-limit-action: stop-logging | 12000 | 3 converted
            ProductKey = 9 | key-not-found: ignore-error, key-error-action: discard-record | 11997 | 3 discarded
            CustomerKey = NULL | null-key-not-allowed: ignore-error | 12000 | 3 converted
            OrderDateKey = NULL | key-error-limit: 0 | 12000 | 3 with a NULL key
            """)
    void rowsThatAreBorneAreCounted(String damage, String configuration, long rows, String counted) throws IOException {
        prepare(damage, configuration);

        assertThat(shop.rig().run().report().summary()).contains("Pushed 12,000 rows", "in 2 requests; " + counted);

        assertThat(shop.partition("Pushed").rows()).isEqualTo(rows);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            ProductKey = 9 | key-duplicate: ignore-error | Column: 'productkey', Value: '9'
            ProductKey = 9 | key-error-limit: 2 | limit of allowable errors
            ProductKey = 9 | key-error-limit: 2, null-key-not-allowed: ignore-error | key-error-limit of 2
            ProductKey = 9 | key-error-limit: -1, key-not-found: report-and-stop | cannot be found
            CustomerKey = NULL | key-not-found: ignore-error | null attribute key is not allowed
            OrderDateKey = NULL | null-key-converted-to-unknown: report-and-stop | converted to the unknown member
            ProductKey = 1 | key-duplicate: report-and-stop | duplicate attribute key
            """)
    void rowsThatAreNotBorneLeaveThePartitionAsItWas(String damage, String configuration, String message)
            throws IOException {
        prepare(damage, configuration);

        assertThat(shop.rig().fails(ErrorCode.SSAS_ERROR).problem()).contains(message);

        assertThat(shop.partition("Pushed").processed()).isFalse();
    }

    @Test
    void theLogFileGetsWhatWasAskedForAndTheCountsSaySo() throws IOException {
        prepare(
                "ProductKey = 9",
                "key-error-limit: 1, key-error-limit-action: stop-logging, key-error-log-file: 'D:\\a&b.log'");

        assertThat(shop.rig().run().warnings()).anyMatch(warning -> warning.startsWith("More rows may have been"));

        assertThat(shop.rig().notices())
                .filteredOn(line -> line.startsWith("Key error log D:\\a&b.log"))
                .hasSize(1);
    }

    private void prepare(String damage, String configuration) throws IOException {
        shop.sql("UPDATE dbo.Feed SET " + damage + " WHERE SalesAmount IN (1, 11999, 12000)");
        shop.rig()
                .configure(WithPush.JOB.replace("dbo.Feed", "dbo.Feed ORDER BY SalesAmount")
                        + "  error-configuration: {" + configuration + "}");
    }

    private static String nulls(String model, String column, String processing) {
        return model.replaceAll(
                "(<Source[^>]*>\\s*<TableID>[^<]*Fact[^<]*</TableID>\\s*<ColumnID>" + column + "<)",
                "<NullProcessing>" + processing + "</NullProcessing>$1");
    }
}
