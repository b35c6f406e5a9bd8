package cubekeeper.warehouse;

import cubekeeper.failure.Cancellation;
import cubekeeper.failure.ErrorCode;
import cubekeeper.failure.Failure;
import cubekeeper.failure.SentCommand;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A connection for users' own SQL, which may keep temporary tables and make its own transactions. */
public final class ScriptSession implements AutoCloseable {
    private final Connection connection;
    /** Null, as are the locks, for a database of which nothing is known. */
    private final @Nullable ScriptRules rules;

    private final @Nullable Locks locks;

    /**
     * Takes the connection over. Closing it rolls back whatever a failed script left open. A statement can outlive the
     * process that sent it, so this waits for any earlier session of the same name to end.
     */
    public ScriptSession(Connection connection, String name, Runnable whenBusy) {
        this.connection = connection;
        try {
            Optional<Dialect> dialect = Dialect.forUrl(connection.getMetaData().getURL());
            rules = dialect.map(Dialect::scriptRules).orElse(null);
            locks = dialect.map(known -> new Locks(known, connection)).orElse(null);
            if (rules != null && locks != null) {
                locks.await("the SQL of " + name, Locks.LONGEST_TURN, whenBusy);
                rules.prepare(connection);
            }
        } catch (SQLException | RuntimeException e) {
            Sql.closeQuietly(connection);
            throw e instanceof Failure failure ? failure : Warehouse.failed("opening a session for " + name, e);
        }
    }

    /** Returns how many rows its statements changed, as far as the server tells. {@code what} names it in a failure. */
    public long run(Script script, Map<String, Object> parameters, String what) {
        long rows = 0;
        for (Script.Batch batch : script.batches(rules == null ? "?" : rules.plainQuestionMark())) {
            try {
                rows += Sql.change(
                        connection,
                        batch.sql(),
                        batch.parameters().stream().map(parameters::get).toArray());
            } catch (SQLException e) {
                throw failure(e, what + script.placeOf(batch));
            }
        }
        Cancellation.shield(() -> requireNoOpenTransaction(script, what));
        return rows;
    }

    @Override
    public void close() {
        if (locks != null) {
            locks.close();
        }
        Sql.closeQuietly(connection);
    }

    private void requireNoOpenTransaction(Script script, String what) {
        try {
            if (rules != null && rules.hasOpenTransaction(connection)) {
                Sql.execute(connection, "ROLLBACK");
                throw SentCommand.attach(
                        new SQLException("It left a transaction open, which has been rolled back. End it with COMMIT."),
                        script.text());
            }
        } catch (SQLException e) {
            throw failure(e, what);
        }
    }

    private Failure failure(SQLException cause, String what) {
        if (SqlFaults.leavesOutcomeOpen(cause) || isClosed()) {
            return new Failure(
                    ErrorCode.OUTCOME_UNKNOWN,
                    what + " got no answer, and may have committed: " + cause.getMessage(),
                    "Look at its tables. Then replay the run with --repeat-unknown or --skip-unknown.",
                    cause);
        }
        return new Failure(
                ErrorCode.QUERY_FAILED,
                what + " failed: " + cause.getMessage(),
                "Remove the cause and replay the run. What was unfinished starts again at its beginning.",
                cause);
    }

    private boolean isClosed() {
        try {
            return connection.isClosed();
        } catch (SQLException e) {
            return true;
        }
    }
}
