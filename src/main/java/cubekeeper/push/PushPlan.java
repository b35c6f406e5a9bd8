package cubekeeper.push;

import cubekeeper.olap.model.Definition;
import cubekeeper.olap.model.Operation;
import cubekeeper.olap.model.Partition;
import cubekeeper.olap.model.Transaction;
import cubekeeper.processing.PushMark;
import cubekeeper.source.Source;
import cubekeeper.source.files.Drop;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a push will do.
 *
 * @param before what the partition's annotation says of earlier pushes
 * @param preparation processes the dimensions that need it; it may be empty
 */
public record PushPlan(
        PushJob job,
        Partition partition,
        PushMark before,
        Source source,
        Drop drop,
        Rowset rowset,
        Transaction preparation) {

    boolean adds() {
        return job.method() == PushJob.Method.ADD;
    }

    /** Every later request adds to it, so indexes are left for the end unless it is the only one. */
    String firstProcessType(boolean alone) {
        if (alone && job.method() == PushJob.Method.FULL) {
            return "ProcessFull";
        }
        return adds() && partition.processed() ? "ProcessAdd" : "ProcessData";
    }

    Transaction ending(String annotation, long rows) {
        Stream<Operation> indexes = Stream.of(new Operation.Reindex(partition.ref()));
        return new Transaction(
                1,
                Stream.concat(
                                Stream.of(new Operation.Merge(
                                        List.of(),
                                        new Definition(partition.ref(), partition.blueprint(), null, rows, annotation),
                                        "pushed")),
                                indexes.filter(each -> job.method() != PushJob.Method.DATA_ONLY))
                        .toList());
    }
}
