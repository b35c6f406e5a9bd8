package cubekeeper.run;

import cubekeeper.failure.Cancellation;
import cubekeeper.failure.ErrorCode;
import cubekeeper.failure.Failure;
import cubekeeper.warehouse.Sql;
import cubekeeper.warehouse.Warehouse;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;

/**
 * What became of each piece of work whose effect cannot be observed, such as a user's SQL, in a run and in those that
 * it replays. A piece is written down before it begins, so one with no end on record may or may not have committed.
 */
public final class Ledger {
    private enum State {
        BEGUN,
        FAILED,
        DONE
    }

    /**
     * Where work was cut off.
     *
     * @param place completes "It was cut off ..."
     * @param atItsEnd whether all of it may be done
     */
    public record Cut(String place, boolean atItsEnd) {}

    private record Entry(String work, State state, long run) {}

    private static final String DOING = "writing the journal";
    /** After these the work is known to have stopped short. */
    private static final Set<ErrorCode> CERTAIN =
            Set.of(ErrorCode.QUERY_FAILED, ErrorCode.COMMAND_FAILED, ErrorCode.CANCELLED, ErrorCode.LOCK_LOST);

    private final Warehouse warehouse;
    private final long run;
    private final RunRequest.IfUnknown ifUnknown;
    private final Map<String, Entry> entries;
    private boolean safeToRetry = true;

    private Ledger(Warehouse warehouse, long run, RunRequest.IfUnknown ifUnknown, Map<String, Entry> entries) {
        this.warehouse = warehouse;
        this.run = run;
        this.ifUnknown = ifUnknown;
        this.entries = entries;
    }

    /** Only for the holder of the job's lock, so that no other replay can add to it meanwhile. */
    static Ledger open(Warehouse warehouse, long run, RunRequest request) {
        RunRequest.Replay replay = request.replay();
        Map<String, Entry> entries = new HashMap<>();
        if (replay != null) {
            String sql = "SELECT work_name, state, run_id FROM cubekeeper.run_work WHERE run_id IN (" + History.FAMILY
                    + ") ORDER BY run_id";
            Sql.RowReader<Entry> entry = row -> new Entry(
                    row.getString(1), State.valueOf(row.getString(2).toUpperCase(Locale.ROOT)), row.getLong(3));
            warehouse
                    .list("reading the journal", sql, entry, replay.origin(), replay.origin())
                    .forEach(each -> entries.put(each.work(), each));
        }
        return new Ledger(warehouse, run, request.ifUnknown(), entries);
    }

    public boolean isDone(String work) {
        Entry entry = entries.get(work);
        return entry != null && entry.state() == State.DONE;
    }

    /**
     * Whether it is still to do. Throws where only the operator can tell.
     *
     * @param work such as "query 1006"
     * @param cutIn tells how far it came in the run of that id
     */
    public boolean isLeft(String work, boolean repeatable, LongFunction<Cut> cutIn) {
        Entry entry = entries.get(work);
        if (entry == null || entry.state() != State.BEGUN || repeatable || ifUnknown == RunRequest.IfUnknown.REPEAT) {
            return !isDone(work);
        }
        Cut cut = cutIn.apply(entry.run());
        if (ifUnknown == RunRequest.IfUnknown.SKIP && cut.atItsEnd()) {
            markDone(work);
            return false;
        }
        throw new Failure(
                ErrorCode.OUTCOME_UNKNOWN,
                StringUtils.capitalize(work) + " was cut off " + cut.place()
                        + ", so it is unknown whether that committed.",
                "Look at what it writes. Replay with --repeat-unknown to run it again from its beginning"
                        + (cut.atItsEnd()
                                ? ", or with --skip-unknown if it is done."
                                : ". It cannot be skipped, since it was not at its end.")
                        + " If running it twice does no harm, mark it as repeatable.");
    }

    public <T> T perform(String work, boolean repeatable, Supplier<T> action) {
        Cancellation.current().check();
        safeToRetry = repeatable;
        write(work, State.BEGUN);
        T result;
        try {
            result = action.get();
        } catch (Failure failure) {
            if (CERTAIN.contains(failure.code())) {
                failure.thenTry(() -> write(work, State.FAILED));
            }
            throw failure;
        }
        markDone(work);
        safeToRetry = true;
        return result;
    }

    public void markDone(String work) {
        write(work, State.DONE);
    }

    /** Not while work that may not be repeated is half done: only the operator may start that again. */
    boolean isSafeToRetry() {
        return safeToRetry;
    }

    private void write(String work, State state) {
        Entry last = entries.get(work);
        String sql = last != null && last.run() == run
                ? "UPDATE cubekeeper.run_work SET state = ? WHERE run_id = ? AND work_name = ?"
                : "INSERT INTO cubekeeper.run_work (state, run_id, work_name) VALUES (?, ?, ?)";
        Cancellation.shield(() -> warehouse.execute(DOING, sql, state.name().toLowerCase(Locale.ROOT), run, work));

        entries.put(work, new Entry(work, state, run));
    }
}
