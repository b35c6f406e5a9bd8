package cubekeeper.cli;

import cubekeeper.failure.Failure;
import cubekeeper.run.Progress;
import cubekeeper.run.Report;
import java.io.PrintWriter;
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
