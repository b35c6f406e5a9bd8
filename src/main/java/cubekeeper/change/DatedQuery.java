package cubekeeper.change;

import cubekeeper.failure.ErrorCode;
import cubekeeper.failure.Failure;
import cubekeeper.failure.Names;
import cubekeeper.period.Days;
import cubekeeper.period.MonthRange;
import cubekeeper.warehouse.Column;
import cubekeeper.warehouse.DateKind;
import cubekeeper.warehouse.DateSql;
import cubekeeper.warehouse.Dialect;
import java.util.List;
import java.util.Optional;

/**
 * A query and its date column. Partitions and fingerprints both take their bounds from here, so they cannot disagree
 * about a row.
 */
public record DatedQuery(String sql, Column dateColumn, DateKind kind, Dialect dialect) {
    static final String ALIAS = "src";

    /** {@code what} names the query in a failure. */
    public static DatedQuery of(String source, List<Column> columns, String name, String what, Dialect dialect) {
        List<String> usable = columns.stream()
                .filter(column -> dialect.dates().kindOf(column).isPresent())
                .map(Column::name)
                .toList();
        Optional<Column> column = Names.find(name, columns, Column::name);
        String problem = column.map(found -> "The column '" + name + "' of " + what + " is of type " + found.typeName()
                        + ", not a yyyyMMdd integer, a date or a timestamp.")
                .orElse("There is no column '" + name + "' in " + what + ". " + Names.alternatives(name, usable));
        return column.flatMap(found ->
                        dialect.dates().kindOf(found).map(kind -> new DatedQuery(source, found, kind, dialect)))
                .orElseThrow(() -> new Failure(
                        ErrorCode.BAD_DATE_COLUMN, problem, "Correct date-column, or add the column to " + what + "."));
    }

    /** Wrapping leaves the user's SQL whole, be it a UNION or full of ORs. The line break ends a last comment. */
    public static String from(String sql) {
        return "FROM (\n" + sql + "\n) AS " + ALIAS;
    }

    /** Another query with the same date column. */
    public DatedQuery over(String otherSql) {
        return new DatedQuery(otherSql, dateColumn, kind, dialect);
    }

    public String rowsIn(MonthRange range) {
        return "SELECT * " + from(sql) + "\nWHERE " + within(range);
    }

    public String rowsOn(Days days) {
        return "SELECT * " + from(sql) + "\nWHERE "
                + days.condition(date(), day -> dialect.dates().literal(day, kind));
    }

    public String undatedRows() {
        return "SELECT * " + from(sql) + "\nWHERE " + date() + " IS NULL OR NOT (" + within(MonthRange.USABLE) + ")";
    }

    /** Each row's day as yyyyMMdd, or NULL when it has no usable date. */
    String dayKey() {
        return "CASE WHEN " + within(MonthRange.USABLE) + " THEN "
                + dialect.dates().dayKey(date(), kind) + " END";
    }

    String date() {
        return ALIAS + "." + dialect.quote(dateColumn.name());
    }

    private String within(MonthRange range) {
        DateSql dates = dialect.dates();
        return date() + " >= " + dates.literal(range.firstDay(), kind) + " AND " + date() + " < "
                + dates.literal(range.end().atDay(1), kind);
    }
}
