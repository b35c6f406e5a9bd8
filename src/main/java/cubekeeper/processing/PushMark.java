package cubekeeper.processing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import cubekeeper.change.Fingerprint;
import cubekeeper.olap.model.Partition;
import cubekeeper.olap.model.PartitionRef;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The annotation of a partition whose rows were pushed. It commits with them.
 *
 * @param rows those pushed since it was last filled anew
 * @param jobs each job's last push, so that none is forgotten when another job pushes too
 */
public record PushMark(long rows, Map<String, Push> jobs) {
    public static final PushMark NONE = new PushMark(0, Map.of());

    private static final String KIND = "push";

    /**
     * One push.
     *
     * @param origin the run that {@code run} replayed, or the same
     * @param content of the rows that it sent
     */
    public record Push(long run, long origin, Fingerprint content) {}

    public static boolean isOn(Partition partition) {
        return Annotations.ifIntact(() -> Annotations.read(partition, json -> Optional.of(isOne(json))))
                .orElse(false);
    }

    public static boolean isOne(JsonNode annotation) {
        return Annotations.text(annotation, "kind").equals(KIND);
    }

    public static Optional<PushMark> read(Partition partition) {
        return Annotations.read(
                partition, json -> Optional.of(json).filter(PushMark::isOne).map(PushMark::parse));
    }

    public PushMark after(String job, Push push, boolean added) {
        Map<String, Push> all = new TreeMap<>(jobs);
        all.put(job, push);
        return new PushMark((added ? rows : 0) + push.content().rows(), all);
    }

    public String write(PartitionRef partition) {
        ObjectNode json = Annotations.begin(partition, KIND).put("rows", rows);
        ObjectNode byJob = json.putObject("jobs");
        jobs.forEach((job, push) -> byJob.putObject(job)
                .put("run", push.run())
                .put("origin", push.origin())
                .put("content", push.content().asText()));
        return json.toString();
    }

    private static PushMark parse(JsonNode json) {
        Map<String, Push> jobs = new TreeMap<>();
        json.required("jobs")
                .properties()
                .forEach(job -> jobs.put(
                        job.getKey(),
                        new Push(
                                number(job.getValue(), "run"),
                                number(job.getValue(), "origin"),
                                Fingerprint.parse(Annotations.text(job.getValue(), "content")))));
        return new PushMark(number(json, "rows"), jobs);
    }

    private static long number(JsonNode json, String field) {
        return Long.parseLong(Annotations.text(json, field));
    }
}
