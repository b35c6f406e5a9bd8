package cubekeeper.aggregate;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;

import cubekeeper.failure.ErrorCode;
import cubekeeper.failure.Failure;
import cubekeeper.failure.Names;
import cubekeeper.warehouse.Script;
import cubekeeper.warehouse.Sql;
import cubekeeper.warehouse.TypedName;
import cubekeeper.warehouse.Warehouse;
import cubekeeper.warehouse.table.Table;
import cubekeeper.warehouse.table.TableColumn;
import cubekeeper.warehouse.table.Tables;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** Reads a group's queries and steps, anew for each run. */
final class DriverTables {
    private DriverTables() {}

    static List<Query> read(Warehouse warehouse, AggregateJob job) {
        Table driver = Tables.find(warehouse, job.driverTable());
        Table steps = Tables.find(warehouse, job.queryTable());
        BiFunction<Table, String, String> column =
                (table, name) -> warehouse.dialect().quote(table.column(name).name());
        String stepsSql = "SELECT * FROM " + steps.sql() + " WHERE " + column.apply(steps, "aggregate_query_id")
                + " IN (SELECT " + column.apply(driver, "aggregate_query_id") + " FROM " + driver.sql() + " WHERE "
                + column.apply(driver, "aggregate_group_id") + " = ?) ORDER BY "
                + column.apply(steps, "aggregate_sequence");
        String driverSql = "SELECT * FROM " + driver.sql() + " WHERE " + column.apply(driver, "aggregate_group_id")
                + " = ? ORDER BY " + column.apply(driver, "aggregate_query_id");
        List<Query> queries = warehouse.with("reading the queries of group " + job.group(), connection -> {
            Map<Integer, List<Query.Part>> parts =
                    Sql.list(connection, stepsSql, DriverTables::part, job.group()).stream()
                            .collect(groupingBy(
                                    Map.Entry::getKey, Collectors.mapping(Map.Entry::getValue, Collectors.toList())));
            return Sql.list(connection, driverSql, row -> query(row, driver, parts, job), job.group());
        });
        if (queries.stream().noneMatch(Query::active)) {
            throw new Failure(
                    ErrorCode.NOT_FOUND,
                    driver + " has no " + (queries.isEmpty() ? "" : "active ") + "query in group " + job.group() + ".",
                    "Correct the job's group, or add its queries.");
        }
        requireSound(queries, job);
        return queries;
    }

    private static Map.Entry<Integer, Query.Part> part(ResultSet row) throws SQLException {
        Script script = new Script(requireNonNullElse(row.getString("query"), ""), Query.PARAMETERS);
        return Map.entry(row.getInt("aggregate_query_id"), new Query.Part(row.getInt("aggregate_sequence"), script));
    }

    private static Query query(ResultSet row, Table driver, Map<Integer, List<Query.Part>> parts, AggregateJob job)
            throws SQLException {
        int id = row.getInt("aggregate_query_id");
        boolean active = row.getBoolean("active_ind");
        String frequency = optional(row, driver, "aggregate_freq_id");
        if (active && !frequency.matches("[123]?")) {
            throw bad(List.of("Query " + id + " has the aggregate_freq_id " + frequency + ", not 1, 2 or 3."));
        }
        return new Query(
                id,
                optional(row, driver, "aggregate_desc"),
                active,
                job.repeatable()
                        || (!optional(row, driver, "repeatable_ind").isEmpty() && row.getBoolean("repeatable_ind")),
                switch (frequency) {
                    case "2" -> Query.Frequency.WEEKLY;
                    case "3" -> Query.Frequency.MONTHLY;
                    default -> Query.Frequency.EVERY_RUN;
                },
                optional(row, driver, "aggregate_server"),
                new TypedName(optional(row, driver, "aggregate_owner"), optional(row, driver, "aggregate_table_name")),
                parts.getOrDefault(id, List.of()));
    }

    /** A table of the user's own need not have the descriptive columns. */
    private static String optional(ResultSet row, Table driver, String column) throws SQLException {
        return Names.find(column, driver.columns(), TableColumn::name).isPresent()
                ? StringUtils.stripToEmpty(row.getString(column))
                : "";
    }

    private static void requireSound(List<Query> queries, AggregateJob job) {
        List<String> faults = new ArrayList<>();
        Set<Integer> ids = new HashSet<>();
        for (Query query : queries.stream().filter(Query::active).toList()) {
            String name = "Query " + query.id();
            if (!ids.add(query.id())) {
                faults.add(name + " is listed twice.");
            }
            if (query.steps().isEmpty()
                    || query.steps().stream()
                            .anyMatch(step -> step.script().text().isBlank())) {
                faults.add(name + " has no steps, or an empty one.");
            }
            if (query.steps().stream().map(Query.Part::sequence).distinct().count()
                    < query.steps().size()) {
                faults.add(name + " has two steps with one aggregate_sequence, so they have no order.");
            }
            if (query.steps().stream().anyMatch(step -> step.script().hasParameterInDollarQuotes())) {
                faults.add(name + " has a period between $$ and $$, where none can be bound. Pass it to a procedure.");
            }
            if (query.isPerMonth() && job.watch() == null) {
                faults.add(name + " uses a period, so the job needs 'watch' with a table and its date-column.");
            }
        }
        if (!faults.isEmpty()) {
            throw bad(faults);
        }
    }

    private static Failure bad(List<String> faults) {
        return new Failure(
                ErrorCode.BAD_QUERY, String.join("\n  ", faults), "Correct each, and run again. Nothing has run.");
    }
}
