package cubekeeper.warehouse;

import cubekeeper.failure.Cancellation;
import cubekeeper.failure.ErrorCode;
import cubekeeper.failure.Failure;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.slf4j.LoggerFactory;

/** Locks that reach across machines, held on a connection of their own until it is closed or dies. */
public final class Locks implements AutoCloseable {
    /** Other runs end by themselves, however long they take. */
    public static final Duration LONGEST_TURN = Duration.ofHours(12);

    /** Not zero, which PostgreSQL reads as for ever. */
    private static final Duration MOMENT = Duration.ofMillis(50);

    private final SessionLocks vendor;
    private final Connection connection;
    private final List<String> held = new ArrayList<>();

    private volatile boolean waiting;

    public Locks(Warehouse warehouse) {
        this(warehouse.dialect(), warehouse.connect());
    }

    Locks(Dialect dialect, Connection connection) {
        this.vendor = dialect.locks();
        this.connection = connection;
    }

    public static boolean isTaken(Warehouse warehouse, String name) {
        SessionLocks vendor = warehouse.dialect().locks();
        return warehouse.with("looking at a lock", connection -> vendor.isHeldByAnother(connection, key(name)));
    }

    public boolean tryAcquire(String name) {
        return acquire(name, MOMENT);
    }

    /** Calls {@code whenBusy} once, if there is a wait. */
    public void await(String name, Duration longest, Runnable whenBusy) {
        if (tryAcquire(name)) {
            return;
        }
        whenBusy.run();
        if (!acquire(name, longest)) {
            throw new Failure(
                    ErrorCode.LOCK_TIMEOUT,
                    "Another run still held the lock on " + name + " after " + longest.toSeconds() + " s.",
                    "See what is running with `cubekeeper status`, and run again when it has ended.");
        }
    }

    public void requireStillHeld() {
        if (!areStillHeld()) {
            throw lost();
        }
    }

    /** All locks share one session, so one of them answers for all. */
    public synchronized boolean areStillHeld() {
        return Cancellation.shielded(() -> {
            try {
                return vendor.isHeldBy(connection, key(held.get(0)));
            } catch (SQLException e) {
                LoggerFactory.getLogger(Locks.class).info("The locks' connection is broken", e);
                return false;
            }
        });
    }

    /** For another thread than the run's own. While a lock is awaited, that wait would notice a loss. */
    public Optional<Failure> lossIfIdle() {
        return waiting || areStillHeld() ? Optional.empty() : Optional.of(lost());
    }

    /** Releases first: a server notices a closed connection a moment later, which could refuse the very next run. */
    @Override
    public void close() {

        Cancellation.shield(this::release);
    }

    private synchronized void release() {
        try (connection) {
            for (String name : held) {
                vendor.release(connection, key(name));
            }
        } catch (SQLException e) {
            LoggerFactory.getLogger(Locks.class).info("The locks ended with their connection", e);
        }
    }

    private synchronized Failure lost() {
        return new Failure(
                ErrorCode.LOCK_LOST,
                "The connection that held the lock on " + held.get(0) + " was lost, so another run may have started.",
                "Replay the run. What was committed is kept, and the rest is planned anew.");
    }

    private synchronized boolean acquire(String name, Duration wait) {
        waiting = true;
        try {
            return vendor.acquire(connection, key(name), wait) && held.add(name);
        } catch (SQLException e) {
            throw Warehouse.failed("taking the lock on " + name, e);
        } finally {
            waiting = false;
        }
    }

    private static String key(String name) {
        return "cubekeeper " + name.toLowerCase(Locale.ROOT);
    }
}
