package cubekeeper.pipeline;

import cubekeeper.run.RunRequest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * One place of a job in a pipeline.
 *
 * @param stage jobs of one stage run side by side
 * @param number 1 unless the pipeline lists the job more than once
 */
public record Turn(int stage, String job, int number) {
    /** By stage. */
    static List<List<Turn>> allOf(RunRequest request) {
        List<List<Turn>> stages = new ArrayList<>();
        Map<String, Integer> counts = new HashMap<>();
        for (List<String> stage : PipelineJob.of(request).steps()) {
            stages.add(stage.stream()
                    .map(typed -> PipelineJob.spelt(typed, request.jobs()).orElseThrow())
                    .map(job -> new Turn(stages.size() + 1, job, counts.merge(job, 1, Integer::sum)))
                    .toList());
        }
        return stages;
    }
}
