package cubekeeper.aggregate;

import cubekeeper.failure.Cancellation;
import cubekeeper.failure.Failure;
import cubekeeper.failure.Wording;
import cubekeeper.run.Run;
import cubekeeper.run.Step;
import cubekeeper.source.Connections;
import cubekeeper.warehouse.ScriptSession;
import cubekeeper.warehouse.Sql;
import cubekeeper.warehouse.Warehouse;
import cubekeeper.warehouse.table.Tables;
import java.time.Instant;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.camel.ExchangeProperty;
import org.jspecify.annotations.Nullable;

/** The steps that run a group's queries. */
public final class Aggregates {
    private static final String LOGGING = "writing cubekeeper.aggregate_log";

    private final Warehouse warehouse;
    private final Connections connections;

    public Aggregates(Connections connections) {
        this.warehouse = connections.warehouse();
        this.connections = connections;
    }

    /** Two jobs on one group would also meet in its staging tables, which the driver table does not name. */
    public void lockTables(
            @ExchangeProperty("group") Group group,
            @ExchangeProperty("run") Run run,
            @ExchangeProperty("step") Step step) {
        Stream<String> tables = group.queries().stream()
                .filter(query -> query.active() && !query.table().name().isEmpty())
                .map(query -> Tables.lockOf(warehouse, query.table()));
        run.awaitTurn(
                Stream.concat(
                        Stream.of("group " + AggregateJob.of(run.request()).group()), tables),
                step);
    }

    /** Leaves out what an earlier attempt has done. */
    public List<Task> whatIsLeft(
            List<Task> tasks, @ExchangeProperty("group") Group group, @ExchangeProperty("run") Run run) {
        run.report(group.report());
        List<Task> left = new ArrayList<>();
        for (Task task : tasks) {
            Query query = task.query();
            if (run.ledger().isLeft(query.work(), query.repeatable())) {
                left.add(task);
                continue;
            }
            // One that the operator vouches for is not due again this week or month. Its months stay marked as
            // unfinished.
            new States(warehouse, run.request().job())
                    .write(query, task.before().succeeded(task.after().succeededOn()));
            run.report(group.note(new Task(query, "done before", List.of(), task.before(), task.before()), null));
        }
        return left;
    }

    public void runQuery(
            Task task,
            @ExchangeProperty("group") Group group,
            @ExchangeProperty("run") Run run,
            @ExchangeProperty("step") Step step) {
        Query query = task.query();
        step.about(query.work()
                + (query.isPerMonth() ? ", " + Wording.count(task.months().size(), "month") : ""));
        // Any aggregate_server that is no connection only describes where the rows end up.
        ScriptSession session = group.session(
                connections.nameOf(query.server()), () -> connections.scriptSession(query.server(), run, step));
        States states = new States(warehouse, run.request().job());
        if (!task.months().isEmpty()) {
            states.write(query, task.before().withUnfinished(task.months()));
        }
        long rows = run.ledger().perform(query.work(), query.repeatable(), () -> {
            long changed = 0;
            for (Task.Call call : task.calls()) {
                run.requireToGoOn();
                changed += runStep(query, call, session, run);
            }
            Cancellation.shield(() -> states.write(query, task.after()));
            return changed;
        });
        run.report(group.note(task, rows));
        step.report(query.work() + ", " + Wording.count(rows, "row"), rows);
    }

    private long runStep(Query query, Task.Call call, ScriptSession session, Run run) {
        YearMonth month = call.month();
        long entry = Cancellation.shielded(() -> warehouse.with(
                LOGGING,
                connection -> Sql.insert(
                        connection,
                        "INSERT INTO cubekeeper.aggregate_log (run_id, aggregate_query_id, aggregate_sequence,"
                                + " period_start, started_at) VALUES (?, ?, ?, ?, ?)",
                        "log_id",
                        run.id(),
                        query.id(),
                        call.step().sequence(),
                        month == null ? null : month.atDay(1),
                        Sql.utc(Instant.now()))));
        String what = "Step " + call.step().sequence() + " of " + query.work() + (month == null ? "" : " for " + month);
        long rows;
        try {
            rows = session.run(call.step().script(), month == null ? Map.of() : Query.parametersOf(month), what);
        } catch (Failure failure) {
            failure.thenTry(() -> endLog(entry, null, failure.problem()));
            throw failure;
        }
        endLog(entry, rows, null);
        return rows;
    }

    private void endLog(long entry, @Nullable Long rows, @Nullable String error) {
        Cancellation.shield(() -> warehouse.execute(
                LOGGING,
                "UPDATE cubekeeper.aggregate_log SET ended_at = ?, row_count = ?, error = ? WHERE log_id = ?",
                Sql.utc(Instant.now()),
                rows,
                error,
                entry));
    }

    public void release(@ExchangeProperty("group") Group group) {
        group.close();
    }
}
