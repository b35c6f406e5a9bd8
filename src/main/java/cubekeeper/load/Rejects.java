package cubekeeper.load;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import cubekeeper.period.Days;
import cubekeeper.run.Run;
import cubekeeper.source.Rows;
import cubekeeper.warehouse.DateKind;
import cubekeeper.warehouse.Sql;
import cubekeeper.warehouse.Warehouse;
import cubekeeper.warehouse.table.Table;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Rows that wait in cubekeeper.load_reject for a missing member. The table follows the target, swap by swap. */
final class Rejects {
    private static final int ROWS_PER_BATCH = 1000;
    private static final String DOING = "keeping rejected rows";

    private final Warehouse warehouse;
    private final String target;
    private final Run run;
    private final List<String> fields;
    private final List<@Nullable Object[]> unwritten = new ArrayList<>();
    private final List<@Nullable Object[]> loadedIds = new ArrayList<>();

    Rejects(Warehouse warehouse, Table target, Mapping mapping, Run run) {
        this.warehouse = warehouse;
        this.target = target.toString();
        this.run = run;
        // A column that is read in two ways has two values.
        Set<String> taken = new HashSet<>();
        fields = mapping.inputs().stream()
                .map(input -> taken.add(input.column()) ? input.column() : input.column() + " as " + input.reading())
                .toList();
    }

    static void dropPending(Warehouse warehouse, Table target) {
        warehouse.execute(
                DOING, "DELETE FROM cubekeeper.load_reject WHERE target = ? AND pending = 1", target.toString());
    }

    static long waiting(Warehouse warehouse, Table target, String job) {
        return warehouse.with(
                DOING,
                connection -> Sql.one(
                        connection,
                        "SELECT COUNT(*) FROM cubekeeper.load_reject WHERE target = ? AND pending = 0 AND job = ?",
                        row -> row.getLong(1),
                        target.toString(),
                        job));
    }

    /** The names of the source's columns, as the job's oldest waiting row has them. */
    static List<String> columnsKept(Warehouse warehouse, Table target, String job) {
        String sql = "SELECT row_values FROM cubekeeper.load_reject WHERE reject_id ="
                + " (SELECT MIN(reject_id) FROM cubekeeper.load_reject WHERE target = ? AND pending = 0 AND job = ?)";
        return warehouse.list(DOING, sql, row -> parse(row.getString(1)), target.toString(), job).stream()
                .flatMap(values -> values.properties().stream().map(Map.Entry::getKey))
                .toList();
    }

    void add(@Nullable Object[] row, LocalDate day, String place, String reason) {
        ObjectNode values = StoredValues.JSON.createObjectNode();
        for (int input = 0; input < row.length; input++) {
            values.set(fields.get(input), StoredValues.write(row[input]));
        }
        LocalDate stored = day.equals(LiveRows.UNDATED) ? null : day;
        unwritten.add(new Object[] {target, run.request().job(), run.id(), stored, place, reason, values.toString()});
        if (unwritten.size() == ROWS_PER_BATCH) {
            flush();
        }
    }

    void flush() {
        if (!unwritten.isEmpty()) {
            warehouse.inTransaction(
                    DOING,
                    connection -> Sql.executeEach(
                            connection,
                            "INSERT INTO cubekeeper.load_reject (target, job, run_id, pending, row_date, place, reason,"
                                    + " row_values) VALUES (?, ?, ?, 1, ?, ?, ?, ?)",
                            unwritten));
        }
        unwritten.clear();
    }

    /** Offers each of the job's waiting rows, but for those whose days the source has just supplied again. */
    void retry(Days replaced, Predicate<Rows> loads) {
        String sql = "SELECT reject_id, place, row_values FROM cubekeeper.load_reject"
                + " WHERE target = ? AND pending = 0 AND job = ? AND reject_id > ? AND CASE WHEN " + on(replaced)
                + " THEN 1 ELSE 0 END = 0 ORDER BY reject_id OFFSET 0 ROWS FETCH NEXT " + ROWS_PER_BATCH + " ROWS ONLY";
        record Waiting(long id, String place, JsonNode values) {}
        for (long after = 0; ; ) {
            Object[] parameters = {target, run.request().job(), after};
            List<Waiting> page = warehouse.list(
                    DOING,
                    sql,
                    row -> new Waiting(row.getLong(1), row.getString(2), parse(row.getString(3))),
                    parameters);
            if (page.isEmpty()) {
                return;
            }
            for (Waiting waiting : page) {
                // One that was kept under other settings may lack a value that is needed now.
                if (fields.stream().allMatch(waiting.values()::has)
                        && loads.test(rowOf(waiting.values(), waiting.place()))) {
                    loadedIds.add(new Object[] {waiting.id()});
                }
                after = waiting.id();
            }
        }
    }

    long loadedAtLast() {
        return loadedIds.size();
    }

    /** Inside the swap. The rows that waited on the replaced days go with those days, whichever job kept them. */
    void settle(Connection swap, Days replaced) throws SQLException {
        Sql.executeEach(swap, "DELETE FROM cubekeeper.load_reject WHERE reject_id = ?", loadedIds);
        Sql.execute(
                swap,
                "DELETE FROM cubekeeper.load_reject WHERE target = ? AND pending = 0 AND (" + on(replaced) + ")",
                target);
        Sql.execute(
                swap,
                "UPDATE cubekeeper.load_reject SET pending = 0 WHERE target = ? AND pending = 1 AND run_id = ?",
                target,
                run.id());
    }

    private Rows rowOf(JsonNode values, String place) {
        Object[] row = fields.stream()
                .map(field -> StoredValues.read(values.get(field)))
                .toArray();
        return new Rows(Collections.singletonList(row), index -> "the rejected row from " + place, Double.NaN);
    }

    private String on(Days days) {
        return days.condition("row_date", day -> warehouse.dialect().dates().literal(day, DateKind.LOCAL));
    }

    private static JsonNode parse(String json) throws SQLException {
        try {
            return StoredValues.JSON.readTree(json);
        } catch (JsonProcessingException e) {
            throw new SQLException("The row_values of a rejected row are not JSON: " + e.getOriginalMessage(), e);
        }
    }
}
