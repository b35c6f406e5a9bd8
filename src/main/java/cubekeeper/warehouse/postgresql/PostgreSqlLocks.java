package cubekeeper.warehouse.postgresql;

import cubekeeper.warehouse.SessionLocks;
import cubekeeper.warehouse.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;

/** Advisory locks, numbered by a hash of the name. */
final class PostgreSqlLocks implements SessionLocks {
    private static final String KEY = "hashtextextended(?, 0)";

    /** By default the locks of a machine that lost its power would stay for over two hours. */
    private static final String NOTICE_DEAD_MACHINE = "SET tcp_keepalives_idle = 30; SET tcp_keepalives_interval = 5; ";

    @Override
    public boolean acquire(Connection connection, String name, Duration wait) throws SQLException {
        Sql.execute(connection, NOTICE_DEAD_MACHINE + Locking.sessionTimeout(wait.toMillis()));
        try {
            Sql.execute(connection, "SELECT pg_advisory_lock(" + KEY + ")", name);
            Sql.execute(connection, "RESET lock_timeout");
            return true;
        } catch (SQLException e) {
            if (Locking.timedOut(e)) {
                return false;
            }
            throw e;
        }
    }

    @Override
    public boolean isHeldBy(Connection connection, String name) throws SQLException {
        return ask(connection, heldWhere("pid = pg_backend_pid()"), name);
    }

    @Override
    public boolean isHeldByAnother(Connection connection, String name) throws SQLException {
        return ask(connection, heldWhere("pid <> pg_backend_pid()"), name);
    }

    @Override
    public void release(Connection connection, String name) throws SQLException {
        ask(connection, "pg_advisory_unlock(" + KEY + ")", name);
    }

    private static String heldWhere(String holder) {
        return "EXISTS (SELECT FROM pg_locks WHERE locktype = 'advisory' AND granted AND objsubid = 1"
                + " AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"
                + " AND ((classid::bigint << 32) | objid::bigint) = " + KEY + " AND " + holder + ")";
    }

    private static boolean ask(Connection connection, String question, String name) throws SQLException {
        return Sql.one(connection, "SELECT " + question, row -> row.getBoolean(1), name);
    }
}
