package cubekeeper.push;

import com.fasterxml.jackson.annotation.JsonIgnore;
import cubekeeper.failure.TextTable;
import cubekeeper.failure.Wording;
import cubekeeper.run.Report;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a push did or would do.
 *
 * @param rows those that were sent; null in a plan
 * @param converted the rows that went to an unknown member for a key that was not found or not allowed
 * @param nullKeys those that went there for a NULL key
 */
public record PushReport(
        String partition,
        String method,
        Map<String, List<String>> mappings,
        @Nullable Long rows,
        int requests,
        long discarded,
        long converted,
        long nullKeys,
        @JsonIgnore String summary)
        implements Report {

    static PushReport planned(PushPlan plan, String summary) {
        return new PushReport(
                plan.partition().name(), plan.job().method().toString(), mappings(plan), null, 0, 0, 0, 0, summary);
    }

    static PushReport idle(PushJob job, String summary) {
        return new PushReport(job.partition(), job.method().toString(), Map.of(), 0L, 0, 0, 0, 0, summary);
    }

    static PushReport noNewFile(PushJob job) {
        return idle(job, "There is no new file to add.");
    }

    static PushReport done(PushPlan plan, long rows, int requests, KeyErrors errors, long nullKeys) {
        String summary = (plan.adds() ? "Added " : "Pushed ") + Wording.count(rows, "row") + " to "
                + plan.partition().name()
                + " in " + Wording.count(requests, "request")
                + part(errors.discarded(), "discarded")
                + part(errors.converted(), "converted to an unknown member")
                + part(nullKeys, "with a NULL key went to an unknown member") + ".";
        return new PushReport(
                plan.partition().name(),
                plan.job().method().toString(),
                mappings(plan),
                rows,
                requests,
                errors.discarded(),
                errors.converted(),
                nullKeys,
                summary);
    }

    @Override
    public List<String> details() {
        return TextTable.lines(
                List.of("Measure or attribute", "From"),
                mappings.entrySet().stream()
                        .filter(mapping -> rows == null)
                        .map(mapping -> List.of(mapping.getKey(), String.join(", ", mapping.getValue())))
                        .toList());
    }

    private static String part(long count, String what) {
        return count == 0 ? "" : "; " + Wording.number(count) + " " + what;
    }

    private static Map<String, List<String>> mappings(PushPlan plan) {
        Map<String, List<String>> mappings = new LinkedHashMap<>();
        plan.rowset()
                .bindings()
                .forEach(binding -> mappings.put(
                        binding.input().name(),
                        binding.columns().stream()
                                .map(name -> plan.rowset().sourceOf(name))
                                .toList()));
        return mappings;
    }
}
