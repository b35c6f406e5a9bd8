package cubekeeper.run;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import cubekeeper.failure.ErrorCode;
import cubekeeper.failure.Failure;
import cubekeeper.warehouse.Locks;
import cubekeeper.warehouse.Sql;
import cubekeeper.warehouse.Warehouse;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the journal. A run whose process died shows as interrupted. */
public final class History {
    /**
     * All that is known of one run.
     *
     * @param jobs the runs that it asked for, if it is a pipeline's
     * @param command what was sent when it failed
     */
    public record Details(
            @JsonUnwrapped PastRun run,
            List<PastStep> steps,
            List<PastRun> jobs,
            @Nullable String command) {}

    /** The ids of a run and of its replays. It takes that run's id twice. */
    static final String FAMILY = "SELECT run_id FROM cubekeeper.run WHERE run_id = ? OR origin_run_id = ?";

    private static final String ADMITTED = "status <> '" + Status.REFUSED + "'";

    private final Warehouse warehouse;

    public History(Warehouse warehouse) {
        this.warehouse = warehouse;
    }

    /** Newest first. */
    public List<PastRun> latest(@Nullable String job, int most, long before) {
        return job == null ? newest(most, "run_id < ?", before) : newest(most, "job = ? AND run_id < ?", job, before);
    }

    /** The innermost one. */
    public Optional<PastStep> stepUnderWay(PastRun run) {
        return list(
                        PastStep.SELECT + " WHERE run_id = ? AND status = '" + Status.RUNNING
                                + "' ORDER BY step_number DESC",
                        row -> PastStep.read(row, run),
                        run.run())
                .stream()
                .findFirst();
    }

    /** Its process, wherever that is, finds this within seconds. */
    public void askToCancel(PastRun run, String by) {
        warehouse.execute(
                "cancelling run " + run.run(),
                "UPDATE cubekeeper.run SET cancelled_by = ? WHERE run_id = ?",
                by,
                run.run());
    }

    public PastRun run(long id) {
        return find(id).orElseThrow(() -> unknown(id));
    }

    public static Failure unknown(long id) {
        return new Failure(
                ErrorCode.USAGE,
                "The journal has no run " + id + ".",
                "`cubekeeper history` lists the runs. Those older than journal-retention-days are gone.");
    }

    public Details details(long id) {
        PastRun run = run(id);
        return new Details(
                run,
                list(PastStep.SELECT + " WHERE run_id = ? ORDER BY step_number", row -> PastStep.read(row, run), id),
                all("parent_run_id = ?", id),
                list(
                                "SELECT command FROM cubekeeper.run WHERE run_id = ? AND command IS NOT NULL",
                                row -> row.getString(1),
                                id)
                        .stream()
                        .findFirst()
                        .orElse(null));
    }

    /** The newest run that was let in. */
    public Optional<PastRun> lastRun(String job) {
        return lastRuns(job, 1).stream().findFirst();
    }

    /** Newest first, without those that were refused. */
    public List<PastRun> lastRuns(String job, int most) {
        return newest(most, "job = ? AND " + ADMITTED, job);
    }

    public Optional<PastRun> lastSuccess(String job) {
        return newest(1, "job = ? AND status = '" + Status.SUCCEEDED + "'", job).stream()
                .findFirst();
    }

    /** The newest run of a job's turn in a pipeline's run or its replays. */
    public Optional<PastRun> turnIn(long pipelineOrigin, String job, int turn) {
        String condition = "parent_run_id IN (" + FAMILY + ") AND job = ? AND parent_turn = ?";
        return newest(1, condition, pipelineOrigin, pipelineOrigin, job, turn).stream()
                .findFirst();
    }

    Optional<PastRun> find(long id) {
        return all("run_id = ?", id).stream().findFirst();
    }

    /** The runs of the job that were let in after that one, oldest first. */
    public List<PastRun> after(String job, long run) {
        return all("job = ? AND run_id > ? AND " + ADMITTED, job, run);
    }

    List<PastRun> alive() {
        return all("status = '" + Status.RUNNING + "'").stream()
                .filter(run -> run.status() == Status.RUNNING)
                .toList();
    }

    private List<PastRun> all(String condition, Object... parameters) {
        return runs(condition + " ORDER BY run_id", parameters);
    }

    private List<PastRun> newest(int most, String condition, Object... parameters) {
        return runs(condition + " ORDER BY run_id DESC OFFSET 0 ROWS FETCH NEXT " + most + " ROWS ONLY", parameters);
    }

    private List<PastRun> runs(String clauses, Object... parameters) {
        return list(PastRun.SELECT + " WHERE " + clauses, PastRun::read, parameters).stream()
                .map(this::asItStands)
                .toList();
    }

    private PastRun asItStands(PastRun run) {
        if (run.status() != Status.RUNNING || Locks.isTaken(warehouse, Runs.lockOf(run.job()))) {
            return run;
        }
        // It may have ended in good order since the first look.
        return list(PastRun.SELECT + " WHERE run_id = ?", PastRun::read, run.run()).stream()
                .filter(again -> again.status() != Status.RUNNING)
                .findFirst()
                .orElse(run.asInterrupted());
    }

    private <T> List<T> list(String sql, Sql.RowReader<T> reader, Object... parameters) {
        return warehouse.list("reading the journal", sql, reader, parameters);
    }
}
