package cubekeeper.aggregate;

import cubekeeper.failure.Cancellation;
import cubekeeper.failure.Wording;
import cubekeeper.run.Run;
import cubekeeper.run.Step;
import cubekeeper.source.Connections;
import cubekeeper.warehouse.ScriptSession;
import cubekeeper.warehouse.Warehouse;
import cubekeeper.warehouse.table.Tables;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.camel.ExchangeProperty;
import org.apache.commons.lang3.StringUtils;

/** The steps that run a group's queries. */
public final class Aggregates {

    private final Warehouse warehouse;
    private final Connections connections;
    private final StepLog log;

    public Aggregates(Connections connections) {
        this.warehouse = connections.warehouse();
        this.connections = connections;
        log = new StepLog(warehouse);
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

    /** Leaves out what an earlier attempt has done, unless the months that it did have changed again since. */
    public List<Task> whatIsLeft(
            List<Task> tasks, @ExchangeProperty("group") Group group, @ExchangeProperty("run") Run run) {
        run.report(group.report());
        List<Task> left = new ArrayList<>();
        for (Task task : tasks) {
            Query query = task.query();
            boolean doneBefore = run.ledger().isDone(query.work());
            if (doneBefore
                    ? task.hasNewChanges()
                    : run.ledger().isLeft(query.work(), query.repeatable(), earlier -> log.cutIn(earlier, query))) {
                left.add(task);
                continue;
            }
            if (!doneBefore) {
                // On the operator's word. Months that it had begun stay marked, so the next run does them again.
                new States(warehouse, run.request().job())
                        .write(query, query.isPerMonth() ? task.before() : task.after());
            }
            run.report(group.note(new Task(query, "done before", List.of(), task.before(), task.before()), "", null));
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
        run.report(group.note(task, "unfinished", null));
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
        run.report(group.note(task, "done", rows));
        step.report(query.work() + ", " + Wording.count(rows, "row"), rows);
    }

    private long runStep(Query query, Task.Call call, ScriptSession session, Run run) {
        YearMonth month = call.month();
        String what = StringUtils.capitalize(StepLog.name(call.step().sequence(), month)) + " of " + query.work();
        return log.around(
                run,
                query,
                call,
                () -> session.run(call.step().script(), month == null ? Map.of() : Query.parametersOf(month), what));
    }

    public void release(@ExchangeProperty("group") Group group) {
        group.close();
    }
}
