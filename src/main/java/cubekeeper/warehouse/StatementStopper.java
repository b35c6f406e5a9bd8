package cubekeeper.warehouse;

import static java.util.Objects.requireNonNullElse;

import cubekeeper.failure.Cancellation;
import cubekeeper.failure.Failure;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import org.apache.commons.lang3.function.Failable;
import org.jspecify.annotations.Nullable;

/** Cancels a statement on its server, and hangs up on a server that does not answer. */
final class StatementStopper implements Runnable {
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final Statement statement;
    private final Connection connection;
    private @Nullable Instant firstAsked;

    private StatementStopper(Statement statement) throws SQLException {
        this.statement = statement;
        connection = statement.getConnection();
    }

    /** Refuses the statement if the work is cancelled already, with the kind of exception that callers tidy up after. */
    static Cancellation.Stretch watch(Statement statement) throws SQLException {
        try {
            return Cancellation.current().stoppedBy(new StatementStopper(statement));
        } catch (Failure cancelled) {
            throw new SQLException("It was not sent.", cancelled);
        }
    }

    @Override
    public void run() {
        firstAsked = requireNonNullElse(firstAsked, Instant.now());
        boolean ignored = Instant.now().isAfter(firstAsked.plus(PATIENCE));
        Failable.run(ignored ? () -> connection.abort(Runnable::run) : statement::cancel);
    }
}
