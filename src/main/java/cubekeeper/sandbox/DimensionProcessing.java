package cubekeeper.sandbox;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Processes dimensions, with the consequences for the partitions that use them. */
final class DimensionProcessing {
    /** A partition that lost its data or its indexes. */
    record Affected(MeasureGroup group, String partitionId) {}

    private final Transaction transaction;
    private final State state;
    private final Set<Affected> affected = new LinkedHashSet<>();

    private final Xml errorConfiguration;

    DimensionProcessing(Transaction transaction, Xml errorConfiguration) {
        this.errorConfiguration = errorConfiguration;
        this.transaction = transaction;
        state = transaction.state();
    }

    List<Affected> affected() {
        return List.copyOf(affected);
    }

    void process(Dimension dimension, ProcessType type) {
        if (type != ProcessType.DEFAULT) {
            transaction.work().accept(type + " dimension " + dimension.name());
        }
        switch (type) {
            case DEFAULT -> {
                if (state.members(dimension).isEmpty()) {
                    process(dimension, ProcessType.FULL);
                }
            }
            case FULL, DATA -> {
                state.put(dimension, read(dimension));
                changePartitionsUsing(dimension, Partition::cleared);
            }
            case CLEAR -> {
                state.clear(dimension);
                changePartitionsUsing(dimension, Partition::cleared);
            }
            case INDEXES -> processedMembers(dimension, type);
            case ADD -> throw XmlaError.notModelled("ProcessAdd of a dimension");
            case UPDATE -> update(dimension);
        }
    }

    private void update(Dimension dimension) {
        Members before = processedMembers(dimension, ProcessType.UPDATE);
        Members now = read(dimension);
        List<Dimension.Relationship> moved = now.movedSince(before);
        for (Dimension.Relationship relationship : moved) {
            if (relationship.rigid()) {
                throw Code.REFUSED.error(
                        "Errors in the OLAP storage engine: Rigid relationships between attributes cannot be"
                                + " changed during incremental processing of a dimension. The error occurred when processing attribute '"
                                + relationship.child().name() + "' of the dimension '" + dimension.name()
                                + "'. Source attribute: '"
                                + relationship.parent().name() + "'.");
            }
        }
        state.put(dimension, now);
        if (!moved.isEmpty() || now.lostAnyOf(before)) {
            changePartitionsUsing(dimension, partition -> partition.withIndexes(false));
        }
    }

    private Members processedMembers(Dimension dimension, ProcessType type) {
        return state.members(dimension)
                .orElseThrow(() -> type.refusedFor("the dimension '" + dimension.name() + "'", "it is not processed"));
    }

    private Members read(Dimension dimension) {
        return new MemberReader(dimension, transaction.run(), errorConfiguration).read(transaction.warehouse());
    }

    private void changePartitionsUsing(Dimension dimension, UnaryOperator<Partition> change) {
        for (MeasureGroup group : transaction.database().measureGroups()) {
            for (Partition partition : state.partitions(group)) {
                if (partition.processed() && group.dimensions().contains(dimension)) {
                    state.put(group, change.apply(partition));
                    affected.add(new Affected(group, partition.id()));
                }
            }
        }
    }
}
