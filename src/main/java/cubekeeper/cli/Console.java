package cubekeeper.cli;

import cubekeeper.app.Json;
import cubekeeper.failure.Failure;
import cubekeeper.run.Progress;
import cubekeeper.run.Report;
import java.io.PrintWriter;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** Results go to standard output; progress, warnings and failures go to standard error. */
record Console(PrintWriter out, PrintWriter err) {
    void json(Object result) {
        out.println(Json.write(result));
    }

    void report(Report report) {
        report.details().forEach(out::println);
        out.println(report.summary());
    }

    void progress(String line) {
        err.println(line);
    }

    /** A line of the service's log. Later lines are indented, so that none can pass for an entry. */
    void logLine(String text) {
        err.println(Instant.now().truncatedTo(ChronoUnit.SECONDS) + " "
                + text.strip().replaceAll("\\R", "\n  "));
    }

    /** Java cannot tell whether standard error is a terminal, so the launcher says. */
    Progress progressBar() {
        return new ProgressBar(err, Boolean.getBoolean("cubekeeper.terminal"));
    }

    void warnings(List<String> warnings) {
        warnings.forEach(warning -> err.println("Warning: " + warning));
    }

    void failure(Failure failure) {
        err.println("Error " + failure.code() + ": " + failure.problem());
        err.println("Next: " + failure.nextStep());
    }
}
