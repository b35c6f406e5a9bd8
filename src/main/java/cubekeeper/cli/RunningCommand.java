package cubekeeper.cli;

import cubekeeper.app.Engine;
import cubekeeper.app.Outcome;
import cubekeeper.app.Settings;
import cubekeeper.run.RunRequest;
import cubekeeper.run.RunResult;
import cubekeeper.run.Status;

/** A command that runs a job and tells how it ended. */
abstract class RunningCommand extends ReportingCommand {
    /** Returns the exit code. */
    int run(Settings settings, RunRequest request) {
        RunResult result;
        try (Engine engine = new Engine(settings, console().progressBar())) {
            result = engine.run(request);
        }
        if (json) {
            console().json(Outcome.of(result));
        } else {
            print(result);
        }
        console().warnings(result.warnings());
        return result.failure() == null ? 0 : root().report(result.failure());
    }

    private void print(RunResult result) {
        if (result.report() != null) {
            console().report(result.report());
        }
        Long run = result.run();
        if (run != null) {
            String onward = result.status() == Status.SUCCEEDED || result.status() == Status.REFUSED
                    ? ""
                    : " `history " + run + "` shows its steps, and `replay " + run + "` does what is left.";
            console().out().println("Run " + run + " of " + result.job() + ": " + result.status() + "." + onward);
        }
    }
}
