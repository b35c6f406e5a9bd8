package cubekeeper.sandbox;

import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One writing request while it runs. Another thread may cancel it. */
final class Run {
    interface TimedWait {
        boolean succeedsWithin(long millis) throws InterruptedException;
    }

    private static final long POLL_MILLIS = 20;
    private static final int MAX_WARNINGS = 1_000_000;

    private final long started = System.nanoTime();
    private final int timeoutSeconds;
    private final Consumer<String> log;
    private final Set<String> noticed = new HashSet<>();
    private final List<Message> warnings = new ArrayList<>();
    private final CountDownLatch ended = new CountDownLatch(1);
    private volatile boolean cancelled;
    private volatile @Nullable Statement query;

    /** A timeout of 0 is none. */
    Run(int timeoutSeconds, Consumer<String> log) {
        this.timeoutSeconds = timeoutSeconds;
        this.log = log;
    }

    /** Throws if the run has to stop. */
    void checkpoint() {
        if (cancelled) {
            throw Code.CANCELLED.error("Server: The operation has been cancelled.");
        }
        if (timeoutSeconds > 0 && System.nanoTime() - started >= TimeUnit.SECONDS.toNanos(timeoutSeconds)) {
            throw Code.CANCELLED.error(
                    "XML for Analysis parser: The XML for Analysis request timed out before it was completed.");
        }
    }

    void waitFor(TimedWait wait) {
        do {
            checkpoint();
        } while (!poll(wait));
    }

    void watch(Statement statement) throws SQLException {
        statement.setQueryTimeout(timeoutSeconds);
        query = statement;
        checkpoint();
    }

    void cancel() {
        cancelled = true;
    }

    /** Waits for a cancelled run to stop. */
    void awaitEnd() {
        // Again and again, because a driver ignores a cancel that comes just before the query starts.
        while (!poll(millis -> ended.await(millis, TimeUnit.MILLISECONDS))) {
            cancelQuery();
        }
    }

    private void cancelQuery() {
        Statement running = query;
        try {
            if (running != null) {
                running.cancel();
            }
        } catch (SQLException closedAlready) {
            // The run stops at its next checkpoint instead.
        }
    }

    void end() {
        ended.countDown();
    }

    /** Tells the person who runs the sandbox, once for each request. */
    void notice(String text) {
        if (noticed.add(text)) {
            log.accept(text);
        }
    }

    void warn(Message warning) {
        if (warnings.size() < MAX_WARNINGS) {
            warnings.add(warning);
        }
    }

    List<Message> takeWarnings() {
        List<Message> taken = List.copyOf(warnings);
        warnings.clear();
        return taken;
    }

    static boolean poll(TimedWait wait) {
        try {
            return wait.succeedsWithin(POLL_MILLIS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Code.CANCELLED.error("Server: The operation was interrupted.");
        }
    }
}
