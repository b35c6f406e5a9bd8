package cubekeeper.pipeline;

import cubekeeper.failure.TextTable;
import cubekeeper.failure.Wording;
import cubekeeper.run.Report;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A pipeline's jobs, and what became or would become of each. */
public record PipelineReport(List<Line> jobs) implements Report {
    static final String NOT_RUN = "not run";

    /**
     * One job.
     *
     * @param result what the job alone would have reported
     */
    public record Line(
            int stage,
            String job,
            String status,
            @Nullable Long run,
            @Nullable Report result) {
        static Line of(Turn turn, String status, @Nullable Long run, @Nullable Report result) {
            return new Line(turn.stage(), turn.job(), status, run, result);
        }
    }

    @Override
    public String summary() {
        return Wording.count(jobs.size(), "job") + ": "
                + Wording.tally(jobs.stream().map(Line::status)) + ".";
    }

    @Override
    public List<String> details() {
        return TextTable.lines(
                List.of("Stage", "Job", "Status", "Run", "Result"),
                jobs.stream()
                        .map(line -> List.of(
                                Integer.toString(line.stage()),
                                line.job(),
                                line.status(),
                                Objects.toString(line.run(), ""),
                                line.result() == null ? "" : line.result().summary()))
                        .toList());
    }
}
