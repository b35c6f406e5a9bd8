package cubekeeper.processing;

import cubekeeper.failure.Cancellation;
import cubekeeper.failure.Failure;
import cubekeeper.failure.Polling;
import cubekeeper.olap.AnalysisServicesSettings;
import cubekeeper.olap.Sessions;
import cubekeeper.olap.model.Database;
import cubekeeper.run.OpenSessions;
import cubekeeper.run.Run;
import cubekeeper.run.Step;
import java.time.Duration;
import org.apache.camel.ExchangeProperty;

/** The steps that give a run the database to itself, even when a batch has outlived the run that sent it. */
public final class Turns {
    private static final Duration PAUSE = Duration.ofMillis(500);

    private final AnalysisServicesSettings server;
    private final Sessions sessions;
    private final OpenSessions open;

    public Turns(AnalysisServicesSettings server, Sessions sessions, OpenSessions open) {
        this.server = server;
        this.sessions = sessions;
        this.open = open;
    }

    public void lockDatabase(@ExchangeProperty("run") Run run, @ExchangeProperty("step") Step step) {
        String name = "the database " + database(run);
        run.locks().await(name, server.timeout(), () -> step.announce("Waiting for another job on " + name));
    }

    public void awaitEarlierBatch(@ExchangeProperty("run") Run run, @ExchangeProperty("step") Step step) {
        for (OpenSessions.Entry session : open.on(database(run))) {
            if (sessions.isKnownToBeBusy(session.id(), database(run))) {
                step.announce("Waiting for the batch that run " + session.run() + " left on the server");
                Polling.until(() -> !sessions.isKnownToBeBusy(session.id(), database(run)), PAUSE, server.timeout());
            }
            sessions.cancelAndEnd(session.id(), database(run));
            // Another address may be this server or another one, whose own jobs still need the record.
            if (session.serverUrl().equals(server.url())) {
                open.remove(session.id());
                step.report("the session of run " + session.run() + " has ended");
            }
        }
    }

    public String beginSession(@ExchangeProperty("run") Run run, @ExchangeProperty("database") Database database) {
        String id = sessions.begin(database.name());
        open.add(new OpenSessions.Entry(id, server.url(), run.id()), database(run));
        return id;
    }

    public void cancelWithRun(@ExchangeProperty("session") String id, @ExchangeProperty("step") Step step) {
        step.stoppedBy(() -> sessions.cancel(id));
    }

    /** The batch's reply has come and is still to be checked, so a failure here must not take its place. */
    public void endSession(@ExchangeProperty("session") String id, @ExchangeProperty("run") Run run) {
        finish(id, run, () -> sessions.end(id));
    }

    /** Stops what may still run in it, and rolls back a transaction that is still open. */
    public void rollBackSession(@ExchangeProperty("session") String id, @ExchangeProperty("run") Run run) {
        finish(id, run, () -> sessions.cancelAndEnd(id, database(run)));
    }

    private void finish(String id, Run run, Runnable ending) {
        try {
            ending.run();
            Cancellation.shield(() -> open.remove(id));
        } catch (Failure failure) {
            run.warn("The next run will end this run's session. " + failure.problem());
        }
    }

    private static String database(Run run) {
        return OlapJob.of(run.request()).database();
    }
}
