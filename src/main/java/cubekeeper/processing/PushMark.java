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
 * It tells only of what came since the rows were last replaced.
 *
 * @param files the names of those that were pushed, by the hash of their content
 * @param jobs each job's last push, so that none is forgotten when another job pushes too
 */
public record PushMark(long rows, Map<String, Push> jobs, Map<String, String> files) {
    public static final PushMark NONE = new PushMark(0, Map.of(), Map.of());

    private static final String KIND = "push";

    /**
     * One push.
     *
     * @param origin the run that {@code run} replayed, or the same
     * @param content of the rows that it sent
     */
    public record Push(long run, long origin, boolean added, Fingerprint content) {}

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

    /** {@code kept} are the rows that the server did not discard. */
    public PushMark after(String job, Push push, long kept, Map<String, String> newFiles) {
        PushMark base = push.added() ? this : NONE;
        Map<String, Push> allJobs = new TreeMap<>(base.jobs);
        allJobs.put(job, push);
        Map<String, String> allFiles = new TreeMap<>(base.files);
        allFiles.putAll(newFiles);
        return new PushMark(base.rows + kept, allJobs, allFiles);
    }

    public String write(PartitionRef partition) {
        ObjectNode json = Annotations.begin(partition, KIND).put("rows", rows);
        ObjectNode byJob = json.putObject("jobs");
        jobs.forEach((job, push) -> byJob.putObject(job)
                .put("run", push.run())
                .put("origin", push.origin())
                .put("added", push.added())
                .put("content", push.content().asText()));
        files.forEach(json.putObject("files")::put);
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
                                job.getValue().required("added").asBoolean(),
                                Fingerprint.parse(Annotations.text(job.getValue(), "content")))));
        Map<String, String> files = new TreeMap<>();
        json.required("files")
                .properties()
                .forEach(file -> files.put(file.getKey(), file.getValue().asText()));
        return new PushMark(number(json, "rows"), jobs, files);
    }

    private static long number(JsonNode json, String field) {
        return Long.parseLong(Annotations.text(json, field));
    }
}
