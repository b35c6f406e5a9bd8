package cubekeeper.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import cubekeeper.failure.ErrorCode;
import cubekeeper.run.RunResult;
import cubekeeper.testing.WithJobs;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The article's two groups, with its SQL repaired for PostgreSQL and a step supplied for query 1050. */
class ArticleExampleTest extends WithJobs {
    private static final String YEAR_2010 =
            "SELECT COUNT(*), SUM(annual_sales) FROM dbo.dw_agg_order WHERE order_year = 2010";

    @BeforeEach
    void makeTheExample() throws IOException {
        shop.sql("""
                CREATE TABLE dbo.orders (year int, customer_id int, state text, annual_sales int);
                CREATE TABLE dbo.stg_dw_agg_order (order_year int, customer_id int, state text, annual_sales int);
                CREATE TABLE dbo.dw_agg_order (LIKE dbo.stg_dw_agg_order, PRIMARY KEY (order_year, customer_id));
                INSERT INTO dbo.orders VALUES (2010, 1, 'WA', 5), (2010, 1, 'WA', 6), (2010, 2, 'OR', 9), (2009, 1, 'WA', 1);
                INSERT INTO dbo.dw_agg_order VALUES (2010, 1, 'WA', 3)""");
        query(1050, "INSERT INTO dbo.Trace (Note) SELECT 'total ' || SUM(annual_sales) FROM dbo.dw_agg_order");
        query(1005, TRACE.formatted("1005"));
        query(2005, TRACE.formatted("2005"));
        query(
                1006,
                "DELETE FROM dbo.stg_dw_agg_order",
                "INSERT INTO dbo.stg_dw_agg_order SELECT year, customer_id, state, SUM(annual_sales) FROM dbo.orders"
                        + " WHERE year = 2010 GROUP BY year, customer_id, state",
                "BEGIN; DELETE FROM dbo.dw_agg_order WHERE order_year = 2010; SELECT pg_sleep(0.2);"
                        + " INSERT INTO dbo.dw_agg_order SELECT * FROM dbo.stg_dw_agg_order; COMMIT;");
        shop.sql("""
                UPDATE cubekeeper.aggregate_driver SET aggregate_group_id = aggregate_query_id / 1000,
                    active_ind = (aggregate_query_id <> 1005)::int, aggregate_server = 'maggie',
                    aggregate_database = 'dm_reporting', aggregate_owner = 'dw_dbo', aggregate_table_name = 'dw_agg_order'""");
        rig.configure("totals: {type: aggregates, group: 1}");
    }

    @Test
    void groupOneRunsInOrderAndNoReaderSees2010Empty() throws Exception {
        CompletableFuture<RunResult> run = CompletableFuture.supplyAsync(rig::run);
        Set<String> seen = new LinkedHashSet<>();
        while (!run.isDone()) {
            seen.addAll(rows(YEAR_2010));
        }
        seen.addAll(rows(YEAR_2010));

        assertThat(run.get().report().summary()).isEqualTo("Group 1: 2 done, 1 skipped.");
        assertThat(seen).containsExactly("1 3", "2 20");
        assertThat(trace()).containsExactly("total 20");
        assertThat(rows("SELECT aggregate_query_id, aggregate_sequence FROM cubekeeper.aggregate_log ORDER BY log_id"))
                .containsExactly("1006 1", "1006 2", "1006 3", "1050 1");
    }

    @Test
    void aDuplicateKeyInStepThreeLeavesTheOldRows() {
        shop.sql("INSERT INTO dbo.orders VALUES (2010, 2, 'CA', 1)");

        assertThat(rig.fails(ErrorCode.QUERY_FAILED).problem()).contains("Step 3 of query 1006", "duplicate key");

        assertThat(rows(YEAR_2010)).containsExactly("1 3");
        assertThat(trace()).isEmpty();
    }
}
