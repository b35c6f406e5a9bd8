package cubekeeper.ops;

import cubekeeper.failure.Wording;
import cubekeeper.run.JournalListener;
import cubekeeper.run.RunResult;
import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Passes the journal's records on to the metrics, JMX and the service's log. */
record Witness(Metrics metrics, JobBeans beans, Consumer<String> log) implements JournalListener {
    @Override
    public void stepEnded(String job, String step, Duration time, @Nullable Long rows) {
        metrics.stepEnded(job, step, time, rows);
    }

    @Override
    public void runEnded(RunResult result, Duration time) {
        metrics.runEnded(result, time);
        beans.runEnded(result);
        log.accept("[" + result.job() + "] Run " + result.run() + ": " + result.status() + " (" + Wording.time(time)
                + "). " + result.message());
    }
}
