package cubekeeper.sandbox;

import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;

/** An XMLA session and the writing requests that run in it. */
final class Session {
    private final String id = UUID.randomUUID().toString().toUpperCase(Locale.ROOT);
    private final int spid;
    private final Set<Run> runs = new HashSet<>();
    private final OpenTransaction transaction = new OpenTransaction();
    private Instant lastUsed = Instant.now();
    private boolean ended;

    Session(int spid) {
        this.spid = spid;
    }

    static XmlaError notFound(String id) {
        return Code.REFUSED.error("The '" + id
                + "' session ID cannot be found. Either the session does not exist or it has already expired.");
    }

    String id() {
        return id;
    }

    OpenTransaction transaction() {
        return transaction;
    }

    int spid() {
        return spid;
    }

    synchronized void touch() {
        lastUsed = Instant.now();
    }

    synchronized boolean active() {
        return !runs.isEmpty();
    }

    synchronized boolean idleSince(Instant moment) {
        return !active() && lastUsed.isBefore(moment);
    }

    synchronized void start(Run run) {
        if (ended) {
            throw notFound(id);
        }
        runs.add(run);
    }

    synchronized void finish(Run run) {
        runs.remove(run);
        touch();
        run.end();
    }

    /** Returns once the work is rolled back, and tells whether there was any. */
    boolean cancel() {
        List<Run> running;
        synchronized (this) {
            running = List.copyOf(runs);
        }
        // All are told first, or one that waits its turn would run when the one before it stops.
        running.forEach(Run::cancel);
        running.forEach(Run::awaitEnd);
        return !running.isEmpty();
    }

    void end() {
        synchronized (this) {
            ended = true;
        }
        cancel();
        transaction.rollBack();
    }
}
