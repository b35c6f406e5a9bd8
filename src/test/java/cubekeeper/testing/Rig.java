package cubekeeper.testing;

import static org.assertj.core.api.Assertions.assertThat;

import cubekeeper.app.Engine;
import cubekeeper.app.Records;
import cubekeeper.app.Settings;
import cubekeeper.failure.ErrorCode;
import cubekeeper.failure.Failure;
import cubekeeper.olap.Sessions;
import cubekeeper.olap.XmlaRequest;
import cubekeeper.run.Replays;
import cubekeeper.run.RunOptions;
import cubekeeper.run.RunRequest;
import cubekeeper.run.RunResult;
import cubekeeper.sandbox.Request;
import cubekeeper.sandbox.Sandbox;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.lang3.StringUtils;

/** A real warehouse, the sandbox over real HTTP, and the real routes between them. */
public final class Rig implements AutoCloseable {
    public static final Instant TODAY = Instant.parse("2014-06-15T02:30:00Z");

    private final TestDatabase database;
    private final Path folder = Files.createTempDirectory("cubekeeper-test");
    private final Path model;
    private final List<String> progress = new CopyOnWriteArrayList<>();
    private final List<String> notices = new CopyOnWriteArrayList<>();
    private Sandbox sandbox;
    private Settings settings;
    private Engine engine;
    private int retries;

    public Rig(TestDatabase database, Path model) throws IOException {
        this.database = database;
        this.model = model;
        sandbox = start(URI.create("http://127.0.0.1:0/olap/msmdpump.dll"));
    }

    /** Writes the settings file with these jobs. */
    public void configure(String jobs) throws IOException {
        write(jobs, "");
        settings = Settings.read(settingsFile(), Map.of());
        if (engine == null) {
            engine = new Engine(settings, progress::add);
        }
    }

    /** Without reading it. {@code more} are lines of its top level. */
    public void write(String jobs, String more) throws IOException {
        Files.writeString(
                settingsFile(), """
                warehouse: %s
                analysis-services: {url: '%s', user: 'CORP\\etl', password: pässword}
                time-zone: UTC
                retries: %d
                retry-delay: 1s
                jobs:
                %s""".formatted(database.yaml(), sandbox.url(), retries, jobs.indent(2)) + more);
    }

    /** Takes effect with the next {@link #configure}. Without it a fault shows at once. */
    public void allowRetries(int count) {
        retries = count;
        if (engine != null) {
            engine.close();
            engine = null;
        }
    }

    public Path settingsFile() {
        return folder.resolve("cubekeeper.yaml");
    }

    public TestDatabase database() {
        return database;
    }

    public Sandbox sandbox() {
        return sandbox;
    }

    public Engine engine() {
        return engine;
    }

    /** The sandbox's log. */
    public List<String> notices() {
        return notices;
    }

    public List<String> progress() {
        return progress;
    }

    public RunRequest request(String job, RunOptions options) {
        return settings.request(job, options, TODAY);
    }

    /** Runs the first job. The sandbox then remembers this run's requests alone. */
    public RunResult attempt(RunOptions options) {
        sandbox.forget();
        return engine.run(request(settings.jobs().keySet().iterator().next(), options));
    }

    public RunResult run() {
        return run(RunOptions.DEFAULT);
    }

    public RunResult run(RunOptions options) {
        RunResult result = attempt(options);
        if (result.failure() != null) {
            throw result.failure();
        }
        return result;
    }

    public RunResult replay(long run) {
        try (Records records = new Records(settings)) {
            return engine.run(((Replays.Left) records.restOf(run, RunRequest.IfUnknown.STOP, false)).request());
        }
    }

    public Failure fails(ErrorCode code) {
        Failure failure = attempt(RunOptions.DEFAULT).failure();
        assertThat(failure).as("the run's failure").isNotNull();
        assertThat(failure.code()).as(failure.problem()).isEqualTo(code);
        return failure;
    }

    /** Fails before any writing request. */
    public Failure refuses(ErrorCode code) {
        Failure failure = fails(code);
        assertThat(writes()).isEmpty();
        return failure;
    }

    public Cli cli(String... arguments) {
        return Cli.runWith(settingsFile(), arguments);
    }

    public List<String> writes() {
        return sandbox.requests().stream()
                .filter(Request::writing)
                .map(Request::body)
                .toList();
    }

    /** The partitions whose rows the server has read from the warehouse. */
    public List<String> partitionsRead() {
        return work("ProcessFull partition ");
    }

    public List<String> work(String kind) {
        return sandbox.work().stream()
                .filter(line -> line.startsWith(kind))
                .map(line -> line.substring(kind.length()))
                .toList();
    }

    public List<String> steps(RunResult result) {
        return database.rows(
                "SELECT step FROM cubekeeper.run_step WHERE run_id = ? ORDER BY step_number", result.run());
    }

    /** Sends commands as a person would from SSMS. */
    public void byHand(String... commands) {
        Sessions sessions = new Sessions(engine.xmla());
        String session = sessions.begin(StringUtils.substringBetween(commands[0], "<DatabaseID>", "<"));
        String batch = "<Batch Transaction='true' xmlns='http://schemas.microsoft.com/analysisservices/2003/engine'"
                + " xmlns:xsi='http://www.w3.org/2001/XMLSchema-instance'>" + String.join("", commands) + "</Batch>";
        engine.xmla().send(new XmlaRequest.Write(session, batch)).requireSuccess("running a test's command");
        sessions.end(session);
        sandbox.forget();
    }

    /** Puts the model back as it was designed: unprocessed, and without any partition made since. */
    public void redeploy() {
        sandbox.close();
        sandbox = start(sandbox.url());
    }

    private Sandbox start(URI url) {
        return Sandbox.start(
                model,
                url,
                new Sandbox.Login("CORP\\etl", "pässword", Charset.forName("windows-1252")),
                database.warehouse().pool(),
                notices::add);
    }

    @Override
    public void close() throws IOException {
        sandbox.close();
        if (engine != null) {
            engine.close();
        }
        database.close();
        PathUtils.deleteDirectory(folder);
    }
}
