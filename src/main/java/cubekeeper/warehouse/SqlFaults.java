package cubekeeper.warehouse;

import com.microsoft.sqlserver.jdbc.SQLServerException;
import java.sql.SQLException;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** What kind of fault an SQLException tells of, by SQLSTATE and by SQL Server's error numbers. */
public final class SqlFaults {
    /** Class 08 but for a refused message, and PostgreSQL's states for a session that it ends or cannot begin yet. */
    private static final String NO_CONNECTION = "08(?!P01)...|57P0[123]";

    private static final String LOST_TO_A_RIVAL = "40001|40P01|55P03";
    /** Deadlock, lock time-out and snapshot conflict; then Azure SQL's failovers and limits. */
    private static final Set<Integer> SQL_SERVER_PASSING =
            Set.of(1205, 1222, 3960, 10928, 10929, 40197, 40501, 40613, 49918, 49919, 49920);
    /** Microsoft's driver says this also of a batch that had just ended when the cancellation came. */
    private static final String CANCELLED_BY_DRIVER = "HY008";

    private SqlFaults() {}

    /** Whether the same statement may well succeed a little later. */
    public static boolean mayPass(Throwable thrown) {
        return within(thrown)
                .anyMatch(fault -> state(fault).matches(NO_CONNECTION + "|" + LOST_TO_A_RIVAL)
                        || (fault instanceof SQLServerException && SQL_SERVER_PASSING.contains(fault.getErrorCode())));
    }

    /** Whether the statement may have committed in spite of the exception. */
    static boolean leavesOutcomeOpen(SQLException thrown) {
        return within(thrown).anyMatch(fault -> state(fault).matches(NO_CONNECTION + "|" + CANCELLED_BY_DRIVER));
    }

    private static Stream<SQLException> within(Throwable thrown) {
        return ExceptionUtils.stream(thrown)
                .filter(SQLException.class::isInstance)
                .map(SQLException.class::cast);
    }

    private static String state(SQLException fault) {
        return String.valueOf(fault.getSQLState());
    }
}
