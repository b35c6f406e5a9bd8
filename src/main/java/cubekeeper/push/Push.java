package cubekeeper.push;

import cubekeeper.change.Fingerprint;
import cubekeeper.failure.ErrorCode;
import cubekeeper.failure.Failure;
import cubekeeper.failure.Wording;
import cubekeeper.olap.RowsetBytes;
import cubekeeper.olap.Xmla;
import cubekeeper.run.Step;
import cubekeeper.source.ReadAhead;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** The rows of one push on their way, and then what is known of them. */
public final class Push {
    private static final long BYTES_SORTED_AT_ONCE = 32 << 20;

    private final PushPlan plan;
    private final RowWriter writer;
    private final KeyErrors errors;
    private final Requests requests;

    Push(PushPlan plan, Xmla xmla, String session, ZoneId zone) {
        this.plan = plan;
        writer = new RowWriter(plan.rowset(), zone);
        errors = new KeyErrors(plan.job().errorConfiguration());
        requests = new Requests(plan, xmla, session, errors);
    }

    void stream(Step step) {
        Optional<SortKeys> keys = plan.rowset().order().map(SortKeys::new);
        if (keys.isEmpty()) {
            read(step, row -> requests.add(row.array(), row.size()));
        } else {
            try (RowSorter sorter = new RowSorter(BYTES_SORTED_AT_ONCE)) {
                read(step, row -> sorter.add(keys.get().of(writer.counted()), row));
                sorter.drainTo(row -> requests.add(row, row.length));
            }
        }
        requests.finish();
        step.report(Wording.rate(content().rows(), step.elapsed()), content().rows());
    }

    Fingerprint content() {
        return writer.content();
    }

    long rowsKept() {
        return content().rows() - errors.discarded();
    }

    PushReport report() {
        return PushReport.done(plan, content().rows(), requests.count(), errors, writer.withNullKey());
    }

    List<String> warnings() {
        return errors.warnings().stream().map(plan.rowset()::inSourceTerms).toList();
    }

    private void read(Step step, Consumer<RowsetBytes> receiver) {
        ReadAhead.read(plan.source(), plan.rowset().wanted(), batch -> {
            for (int index = 0; index < batch.values().size(); index++) {
                RowsetBytes row = writer.write(batch, index);
                if (!requests.couldHold(row.size())) {
                    throw new Failure(
                            ErrorCode.BAD_VALUE,
                            "In " + batch.place().apply(index) + ", one row is larger than a whole request.",
                            "Check the row, or raise request-megabytes.");
                }
                receiver.accept(row);
            }
            step.count(content().rows(), batch.progress());
        });
        plan.drop().requireUnchanged();
    }
}
