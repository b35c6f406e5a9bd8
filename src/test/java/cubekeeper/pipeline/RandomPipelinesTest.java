package cubekeeper.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import cubekeeper.run.RunOptions;
import cubekeeper.run.RunResult;
import cubekeeper.testing.WithJobs;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RandomPipelinesTest extends WithJobs {
    /** Each job fails a few times at first, and notes each success. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void replayingAnyOfItsRunsEndsWithEachJobDoneOnceAndInOrder(int seed) throws IOException {
        Random random = new Random(seed);
        StringBuilder jobs = new StringBuilder();
        List<List<String>> stages = new ArrayList<>();
        List<List<String>> steps = new ArrayList<>();
        for (int stage = 0; stage < 4; stage++) {
            List<String> names = IntStream.range(0, 1 + random.nextInt(3))
                    .mapToObj(job -> "j" + stages.size() + job)
                    .toList();
            for (String name : names) {
                shop.sql("CREATE SEQUENCE dbo." + name);
                jobs.append(
                        tracing(name, "SELECT 1 / (nextval('dbo." + name + "') > " + random.nextInt(3) + ")::int; "));
            }
            jobs.append("p" + stage + ": {type: pipeline, steps: [" + names + "]}\n");
            stages.add(names);
            steps.add(random.nextBoolean() ? names : List.of("p" + stage));
        }
        rig.configure("all: {type: pipeline, steps: " + steps + "}\n" + jobs);

        List<RunResult> runs = new ArrayList<>(List.of(rig.attempt(RunOptions.DEFAULT)));
        while (runs.get(runs.size() - 1).failure() != null && runs.size() < 10) {
            runs.add(rig.replay(runs.get(random.nextInt(runs.size())).run()));
        }

        assertThat(trace())
                .containsExactlyInAnyOrderElementsOf(
                        stages.stream().flatMap(List::stream).toList())
                .isSortedAccordingTo(Comparator.comparing(name -> name.charAt(1)));
    }
}
