package cubekeeper.cube;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import cubekeeper.change.Scanner;
import cubekeeper.cube.plan.CubePlan;
import cubekeeper.cube.plan.Scope;
import cubekeeper.failure.ErrorCode;
import cubekeeper.failure.Failure;
import cubekeeper.failure.Names;
import cubekeeper.failure.SentCommand;
import cubekeeper.failure.Wording;
import cubekeeper.olap.Metadata;
import cubekeeper.olap.Reply;
import cubekeeper.olap.ServerMessage;
import cubekeeper.olap.XmlaRequest;
import cubekeeper.olap.model.Cube;
import cubekeeper.olap.model.Definition;
import cubekeeper.olap.model.Dimension;
import cubekeeper.olap.model.Partition;
import cubekeeper.olap.model.PartitionRef;
import cubekeeper.olap.model.Transaction;
import cubekeeper.run.Run;
import cubekeeper.run.Step;
import cubekeeper.warehouse.Warehouse;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.camel.ExchangeProperty;

/** The steps around one batch: its request, its reply, and the proof that it committed. */
public final class Batches {
    private static final int MOST_WARNINGS = 10;

    private final Warehouse warehouse;
    private final Metadata metadata;

    public Batches(Warehouse warehouse, Metadata metadata) {
        this.warehouse = warehouse;
        this.metadata = metadata;
    }

    public XmlaRequest request(
            @ExchangeProperty("batch") String batch,
            @ExchangeProperty("session") String session,
            @ExchangeProperty("transaction") Transaction transaction,
            @ExchangeProperty("plan") CubePlan plan,
            @ExchangeProperty("step") Step step) {
        String which = "transaction " + transaction.number() + " of "
                + plan.transactions().size();
        step.announce("Sending " + which + ": " + describe(transaction));
        step.about(which + ": " + describe(transaction));
        step.concerns(batch);
        step.report(which + " answered");
        return new XmlaRequest.Write(session, batch);
    }

    public void checkReply(
            Reply reply,
            @ExchangeProperty("transaction") Transaction transaction,
            @ExchangeProperty("plan") CubePlan plan,
            @ExchangeProperty("batch") String batch,
            @ExchangeProperty("run") Run run) {
        if (!reply.errors().isEmpty()) {
            throw SentCommand.attach(failure(reply, transaction, plan), batch);
        }
        run.report(CubeReport.of(plan, transaction.number()));
        List<ServerMessage> warnings = reply.warnings();
        warnings.stream().limit(MOST_WARNINGS).forEach(warning -> run.warn(warning.toString()));
        if (warnings.size() > MOST_WARNINGS) {
            run.warn("The server gave " + Wording.count(warnings.size() - MOST_WARNINGS, "more warning") + ".");
        }
    }

    /** Success is an empty reply, which is too little to rest the morning's numbers on. */
    public Cube confirmCommit(
            @ExchangeProperty("transaction") Transaction transaction, @ExchangeProperty("plan") CubePlan plan) {
        Cube cube = readCube(plan);
        Map<PartitionRef, Partition> partitions =
                cube.partitions().stream().collect(toMap(Partition::ref, each -> each));
        List<String> missing = transaction.definitions().stream()
                .filter(definition -> definition.ref().cubeId().equals(cube.id()))
                .filter(definition -> {
                    Partition found = partitions.get(definition.ref());
                    return found == null
                            || !found.processed()
                            || !definition.annotation().equals(found.annotation());
                })
                .map(definition -> definition.ref().name())
                .toList();
        if (!missing.isEmpty()) {
            throw new Failure(
                    ErrorCode.SSAS_OUTCOME_UNKNOWN,
                    "Analysis Services reported success, but does not show these partitions as they were sent: "
                            + Names.list(missing) + ".",
                    "Check that nothing else deploys or processes the cube, and that the address leads to a single"
                            + " server. Then run again.");
        }
        return cube;
    }

    public Cube readCube(@ExchangeProperty("plan") CubePlan plan) {
        return metadata.cube(
                plan.observed().scope().database().id(), plan.cube().id());
    }

    private Failure failure(Reply reply, Transaction transaction, CubePlan plan) {
        String problem = "Analysis Services rolled the batch back: " + reply.describeErrors();
        String nextStep = "Remove the cause and run again. Earlier transactions are kept.";
        if (reply.errors().stream().anyMatch(ServerMessage::isKeyNotFound)) {
            problem += undatedRows(transaction, plan)
                    + staticDimensions(plan.observed().scope());
            nextStep = "Add the member to its dimension or correct the rows, and run again. To bear such rows, set the"
                    + " job's error-configuration: key-not-found, key-error-action and key-error-limit decide.";
        } else if (reply.errors().stream().anyMatch(ServerMessage::isRigidRelationship)) {
            nextStep = "If the change to the dimension is meant, run with --rebuild-dimensions.";
        } else if (reply.errors().stream().anyMatch(ServerMessage::isLockConflict)) {
            nextStep = "Something else was using the database. Run again.";
        }
        return new Failure(ErrorCode.SSAS_ERROR, problem, nextStep).as(reply.kind());
    }

    private static String staticDimensions(Scope scope) {
        List<String> names = scope.database().dimensions().stream()
                .filter(each -> scope.staticDimensionIds().contains(each.id()))
                .map(Dimension::name)
                .toList();
        return names.isEmpty()
                ? ""
                : "\n  These were not updated: " + Names.list(names)
                        + ". If one has new members, take it off static-dimensions for a run.";
    }

    private String undatedRows(Transaction transaction, CubePlan plan) {
        Set<String> queries = transaction.definitions().stream()
                .map(Definition::query)
                .filter(Objects::nonNull)
                .collect(toSet());
        return plan.observed().scope().partitioned().stream()
                .filter(group -> queries.contains(group.query().undatedRows()))
                .map(group -> "\n  '" + group.group().name() + "' has rows without a usable date in '"
                        + group.query().dateColumn().name() + "': "
                        + String.join(", ", new Scanner(warehouse).undatedValues(group.query())) + ".")
                .collect(joining());
    }

    private static String describe(Transaction transaction) {
        Map<String, Integer> counts = new LinkedHashMap<>();
        counts.put("dimension", transaction.dimensions().size());
        counts.put("partition", transaction.processes().size());
        counts.put("merge", transaction.merges().size());
        counts.put("deletion", transaction.deletes().size());
        return counts.entrySet().stream()
                .filter(count -> count.getValue() > 0)
                .map(count -> Wording.count(count.getValue(), count.getKey()))
                .collect(joining(", "));
    }
}
