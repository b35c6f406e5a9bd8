package cubekeeper.sandbox;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;
import java.util.function.Function;
import javax.sql.DataSource;

/** Runs queries on the warehouse as they are, and streams their rows. */
final class WarehouseReader {
    interface RowsReader<T> {
        T read(Rows rows) throws SQLException;
    }

    private interface Work<T> {
        T on(Connection connection) throws SQLException;
    }

    private static final int FETCH_SIZE = 5_000;
    private static final String[] TABLE_TYPES = {
        "TABLE", "VIEW", "PARTITIONED TABLE", "MATERIALIZED VIEW", "FOREIGN TABLE", "SYNONYM"
    };

    private final DataSource warehouse;

    WarehouseReader(DataSource warehouse) {
        this.warehouse = warehouse;
    }

    /** The query for all of a table, or empty when the warehouse has no such table in any letter case. */
    Optional<String> queryFor(View.Table table) {
        if (!table.namedQuery().isEmpty()) {
            return Optional.of(table.namedQuery());
        }
        return connected(connection -> {
            String wantedSchema = table.schema().isEmpty() ? connection.getSchema() : table.schema();
            String quote = connection.getMetaData().getIdentifierQuoteString();
            Optional<String> query = Optional.empty();
            try (ResultSet tables =
                    connection.getMetaData().getTables(connection.getCatalog(), null, "%", TABLE_TYPES)) {
                while (tables.next()) {
                    String schema = tables.getString("TABLE_SCHEM");
                    String name = tables.getString("TABLE_NAME");
                    if (schema.equalsIgnoreCase(wantedSchema)
                            && name.equalsIgnoreCase(table.name())
                            && (query.isEmpty() || name.equals(table.name()))) {
                        query = Optional.of("SELECT * FROM " + quoted(schema, quote) + "." + quoted(name, quote));
                    }
                }
            }
            return query;
        });
    }

    <T> T read(String query, Run run, RowsReader<T> reader) {
        return read(query, run, reader, rejection -> {
            throw failure(rejection);
        });
    }

    /** A warehouse that cannot be reached is a failure all the same. */
    <T> T read(String query, Run run, RowsReader<T> reader, Function<SQLException, T> whenRejected) {
        return connected(connection -> {
            // PostgreSQL streams only inside a transaction.
            connection.setAutoCommit(false);
            try (Statement statement = connection.createStatement()) {
                statement.setFetchSize(FETCH_SIZE);
                run.watch(statement);
                try (ResultSet rows = statement.executeQuery(query)) {
                    return reader.read(Rows.of(rows, run));
                }
            } catch (SQLException e) {
                run.checkpoint();
                return whenRejected.apply(e);
            } finally {
                if (!connection.isClosed()) {
                    connection.rollback();
                }
            }
        });
    }

    private <T> T connected(Work<T> work) {
        try (Connection connection = warehouse.getConnection()) {
            return work.on(connection);
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    private static XmlaError failure(SQLException e) {
        return Code.DATA_SOURCE.error(
                "OLE DB error: OLE DB or ODBC error: " + e.getMessage() + "; " + e.getSQLState() + ".");
    }

    private static String quoted(String identifier, String quote) {
        return quote + identifier.replace(quote, quote + quote) + quote;
    }
}
