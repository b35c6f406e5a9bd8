package cubekeeper.warehouse.table;

import cubekeeper.failure.ErrorCode;
import cubekeeper.failure.Failure;
import cubekeeper.warehouse.Catalog;
import cubekeeper.warehouse.Dialect;
import cubekeeper.warehouse.TypedName;
import cubekeeper.warehouse.Warehouse;
import java.sql.ResultSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds tables by the names that people type. */
public final class Tables {
    private Tables() {}

    public static Table find(Warehouse warehouse, String typed) {
        TypedName wanted = TypedName.parse(typed);
        Dialect dialect = warehouse.dialect();
        return warehouse.with("looking for " + typed, connection -> {
            String sql = Catalog.table(connection, dialect, wanted.schema(), wanted.name())
                    .orElseThrow(() -> new Failure(
                            ErrorCode.NOT_FOUND,
                            "The warehouse shows this login no single table '" + typed + "'.",
                            "Correct the name in the settings, and give its schema: SCHEMA.TABLE."));
            TypedName found = TypedName.parse(sql);
            return new Table(
                    found.schema(), found.name(), sql, dialect.loading().columns(connection, sql));
        });
    }

    public static List<String> primaryKey(Warehouse warehouse, Table table) {
        return warehouse.with("reading the key of " + table, connection -> {
            List<String> columns = new ArrayList<>();
            try (ResultSet key = connection.getMetaData().getPrimaryKeys(null, table.schema(), table.name())) {
                while (key.next()) {
                    columns.add(key.getString("COLUMN_NAME"));
                }
            }
            return columns;
        });
    }

    /** The name of the lock that a run holds while it changes the table, which may be elsewhere or yet to be made. */
    public static String lockOf(Warehouse warehouse, TypedName table) {
        return "table " + asSpelt(warehouse, table).orElse(table);
    }

    /** As the catalog spells it, if it is there. */
    public static Optional<TypedName> asSpelt(Warehouse warehouse, TypedName table) {
        return warehouse
                .with(
                        "looking for " + table,
                        on -> Catalog.table(on, warehouse.dialect(), table.schema(), table.name()))
                .map(TypedName::parse);
    }
}
