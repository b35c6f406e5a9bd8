-- One aggregate, kept month by month.
CREATE TABLE dbo.SalesByMonth (Month date PRIMARY KEY, SalesAmount numeric(19, 4) NOT NULL);

INSERT INTO cubekeeper.aggregate_driver (aggregate_query_id, aggregate_group_id, aggregate_desc, repeatable_ind)
VALUES (1000, 1, 'Sales by month', 1);

INSERT INTO cubekeeper.aggregate_query (aggregate_query_id, aggregate_sequence, query) VALUES (1000, 1, '
    BEGIN;
    DELETE FROM dbo.SalesByMonth WHERE Month = :period_start;
    INSERT INTO dbo.SalesByMonth SELECT :period_start, COALESCE(SUM(SalesAmount), 0) FROM dbo.FactInternetSales
    WHERE OrderDateKey >= :period_start_key AND OrderDateKey < :period_end_key;
    COMMIT');
