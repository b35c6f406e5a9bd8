package cubekeeper.sandbox;

import java.util.function.Consumer;

/** What the commands of one transaction work with. Each piece of processing is reported to {@code work}. */
record Transaction(
        Database database,
        State state,
        WarehouseReader warehouse,
        Run run,
        OpenTransaction open,
        Consumer<String> work) {
    Target target(Xml reference) {
        return Target.of(reference, database);
    }
}
