package cubekeeper.push;

import cubekeeper.change.Fingerprint;
import cubekeeper.change.ShrinkGuard;
import cubekeeper.failure.ErrorCode;
import cubekeeper.failure.Failure;
import cubekeeper.failure.Wording;
import cubekeeper.processing.PushMark;
import cubekeeper.run.History;
import cubekeeper.run.Run;
import cubekeeper.run.RunRequest;
import org.apache.camel.ExchangeProperty;
import org.jspecify.annotations.Nullable;

/** Decides whether a push goes ahead: never twice, and not at the price of most of the partition's rows. */
public final class PushGuards {
    private final History history;

    public PushGuards(History history) {
        this.history = history;
    }

    /** False when an earlier attempt has committed, though it never heard so. */
    public boolean isLeft(@ExchangeProperty("plan") @Nullable PushPlan plan, @ExchangeProperty("run") Run run) {
        if (plan == null) {
            run.report(PushReport.noNewFile(PushJob.of(run.request())));
            return false;
        }
        PushMark.Push last = plan.before().jobs().get(run.request().job());
        boolean again = run.isRetrying() || run.request().replay() != null;
        if (last == null
                || !again
                || last.origin() != run.origin()
                || !plan.partition().processed()) {
            return true;
        }
        return standBy(last, plan, run);
    }

    /** Asked when all rows are sent. Without a commit they are rolled back. */
    public boolean shouldCommit(
            @ExchangeProperty("plan") PushPlan plan,
            @ExchangeProperty("push") Push push,
            @ExchangeProperty("run") Run run) {
        long rows = push.rowsKept();
        if (plan.adds()) {
            if (push.content().rows() == 0) {
                run.report(PushReport.idle(plan.job(), "The source has no rows to add."));
            }
            // Files are known by their content.
            return (!plan.drop().files().isEmpty() || isNew(push.content(), plan, run))
                    && push.content().rows() > 0;
        }
        if (!run.request().options().allowShrink()) {
            if (rows == 0) {
                throw new Failure(
                        ErrorCode.BAD_SOURCE,
                        push.content().rows() == 0
                                ? "The source has no rows."
                                : "Every row was discarded for its keys.",
                        "Check the source. If the partition is meant to be empty, add --allow-shrink.");
            }
            ShrinkGuard guard = new ShrinkGuard();
            guard.compare(plan.partition().name(), plan.before().rows(), rows);
            guard.stopOnLoss();
        }
        return true;
    }

    /** Whoever saw a push or its pipeline fail may well run it again rather than replay it. */
    private boolean isNew(Fingerprint content, PushPlan plan, Run run) {
        String job = run.request().job();
        PushMark.Push last = plan.before().jobs().get(job);
        if (last == null || !last.added()) {
            return true;
        }
        boolean same = last.content().equals(content);
        if (!same
                && history.lastSuccess(job)
                        .filter(success -> success.run() >= last.run())
                        .isPresent()) {
            return true;
        }
        RunRequest.IfUnknown answer = run.request().ifUnknown();
        if (same || answer == RunRequest.IfUnknown.SKIP) {
            return standBy(last, plan, run);
        }
        if (answer == RunRequest.IfUnknown.STOP) {
            throw new Failure(
                    ErrorCode.OUTCOME_UNKNOWN,
                    "Run " + last.run() + " added "
                            + Wording.count(last.content().rows(), "row")
                            + " although it did not end well. The source has changed since, and may still hold them.",
                    "If it holds only new rows, replay this run with --repeat-unknown. To add none, use --skip-unknown.");
        }
        return true;
    }

    private static boolean standBy(PushMark.Push last, PushPlan plan, Run run) {
        run.report(PushReport.idle(
                plan.job(),
                "Run " + last.run() + " has pushed its "
                        + Wording.count(last.content().rows(), "row") + " already."));
        return false;
    }
}
