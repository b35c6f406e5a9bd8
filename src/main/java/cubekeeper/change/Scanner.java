package cubekeeper.change;

import static java.util.Objects.requireNonNullElse;

import cubekeeper.failure.ErrorCode;
import cubekeeper.failure.Failure;
import cubekeeper.failure.Wording;
import cubekeeper.period.DayKeys;
import cubekeeper.warehouse.Column;
import cubekeeper.warehouse.Sql;
import cubekeeper.warehouse.Warehouse;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Fingerprints queries in the warehouse. Only sums come back, so memory does not grow with the facts. */
public final class Scanner {
    private static final int VALUES_SHOWN = 5;

    private record Group(int lastDayKey, Fingerprint fingerprint) {}

    private final Warehouse warehouse;
    /** Measure groups often share a query, and each distinct one is read once. */
    private final Map<String, Scan> scans = new HashMap<>();

    public Scanner(Warehouse warehouse) {
        this.warehouse = warehouse;
    }

    /** Its columns, and whether it has rows. {@code what} names the query in an error. */
    public Sql.Shape shape(String sql, String what) {
        return warehouse.with(
                "running the query of " + what,
                connection -> Sql.shape(connection, "SELECT * " + DatedQuery.from(sql)));
    }

    public Scan byMonth(DatedQuery query, List<Column> columns, String what) {
        // Less one, so that 20130200 is grouped with January, inside whose bounds it falls.
        return scan(query.sql(), query.dayKey(), "\nGROUP BY (day_key - 1) / 100", columns, what);
    }

    public Scan whole(String sql, List<Column> columns, String what) {
        return scan(sql, "CAST(NULL AS int)", "", columns, what);
    }

    /** Where most rows have no usable date, the column is the wrong one. */
    public void requireMostRowsDated(DatedQuery query, Contents contents, String name) {
        if (contents.rest().rows() * 2 > contents.rows()) {
            throw new Failure(
                    ErrorCode.BAD_DATE_COLUMN,
                    Wording.number(contents.rest().rows()) + " of the " + Wording.count(contents.rows(), "row")
                            + " of '" + name + "' have no usable date in '"
                            + query.dateColumn().name() + "'. It holds " + String.join(", ", undatedValues(query))
                            + ".",
                    "Set date-column to a yyyyMMdd integer, a date or a timestamp.");
        }
    }

    /** The commonest values among the rows without a usable date, for a message. */
    public List<String> undatedValues(DatedQuery query) {
        String sql =
                "SELECT %1$s, COUNT(*) %2$s GROUP BY %1$s ORDER BY 2 DESC, 1 OFFSET 0 ROWS FETCH NEXT %3$s ROWS ONLY"
                        .formatted(query.date(), DatedQuery.from(query.undatedRows()), VALUES_SHOWN);
        return warehouse.list(
                "listing the rows without a usable date",
                sql,
                row -> requireNonNullElse(row.getString(1), "NULL") + " (" + Wording.count(row.getLong(2), "row")
                        + ")");
    }

    private Scan scan(String source, String dayKey, String grouping, List<Column> columns, String what) {
        String rowHash = warehouse.dialect().rowHashes().of(DatedQuery.ALIAS, columns);
        // COUNT is a 32-bit number on SQL Server.
        String sql = "SELECT MAX(day_key), SUM(CAST(1 AS bigint)), SUM(row_hash)\nFROM (SELECT " + dayKey
                + " AS day_key, " + rowHash + " AS row_hash\n" + DatedQuery.from(source) + ") AS hashed" + grouping;
        return scans.computeIfAbsent(
                sql,
                key -> collect(
                        sql,
                        warehouse.with(
                                "fingerprinting the rows of " + what,
                                connection -> Sql.list(connection, sql, Scanner::group))));
    }

    private static Group group(ResultSet row) throws SQLException {
        int lastDayKey = row.getInt(1);
        long rows = row.getLong(2);
        return new Group(
                lastDayKey,
                new Fingerprint(rows, rows == 0 ? 0 : row.getBigDecimal(3).longValue()));
    }

    private static Scan collect(String sql, List<Group> groups) {
        SortedMap<YearMonth, Fingerprint> months = new TreeMap<>();
        SortedMap<YearMonth, LocalDate> lastDays = new TreeMap<>();
        Fingerprint rest = Fingerprint.EMPTY;
        for (Group group : groups) {
            if (group.lastDayKey() == 0) {
                rest = group.fingerprint();
            } else {
                LocalDate day = DayKeys.lastDayNotAfter(group.lastDayKey());
                months.merge(YearMonth.from(day), group.fingerprint(), Fingerprint::plus);
                lastDays.merge(YearMonth.from(day), day, (one, other) -> one.isAfter(other) ? one : other);
            }
        }
        return new Scan(sql, new Contents(months, rest), lastDays);
    }
}
