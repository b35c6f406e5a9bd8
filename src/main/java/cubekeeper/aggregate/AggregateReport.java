package cubekeeper.aggregate;

import cubekeeper.failure.TextTable;
import cubekeeper.failure.Wording;
import cubekeeper.run.Report;
import java.time.YearMonth;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A group's queries, and what became or would become of each. */
public record AggregateReport(int group, List<Line> queries) implements Report {
    /**
     * One query.
     *
     * @param months null for a query without a period
     * @param rows those that it changed; null until it has run
     */
    public record Line(
            int id,
            String description,
            String status,
            @Nullable List<String> months,
            @Nullable Long rows) {
        static Line of(Task task, String status, @Nullable Long rows) {
            Query query = task.query();

            return new Line(
                    query.id(),
                    query.description(),
                    task.skipped().isEmpty() ? status : "skipped: " + task.skipped(),
                    query.isPerMonth() && task.skipped().isEmpty()
                            ? task.months().stream().map(YearMonth::toString).toList()
                            : null,
                    rows);
        }
    }

    @Override
    public String summary() {
        return "Group " + group + ": "
                + Wording.tally(queries.stream().map(line -> StringUtils.substringBefore(line.status(), ":"))) + ".";
    }

    @Override
    public List<String> details() {
        return TextTable.lines(
                List.of("Query", "Status", "Months", "Rows", "Description"),
                queries.stream()
                        .map(line -> List.of(
                                Integer.toString(line.id()),
                                line.status(),
                                months(line.months()),
                                line.rows() == null ? "" : Wording.number(line.rows()),
                                line.description()))
                        .toList());
    }

    private static String months(@Nullable List<String> months) {
        if (months == null) {
            return "";
        }
        if (months.isEmpty()) {
            return "none changed";
        }
        return months.size() <= 3
                ? String.join(", ", months)
                : months.size() + " from " + months.get(0) + " to " + months.get(months.size() - 1);
    }
}
