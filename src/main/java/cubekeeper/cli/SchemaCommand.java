package cubekeeper.cli;

import cubekeeper.failure.ErrorCode;
import cubekeeper.failure.Failure;
import cubekeeper.failure.Names;
import cubekeeper.warehouse.Dialect;
import cubekeeper.warehouse.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "schema", description = "Prints the script that makes Cubekeeper's own tables, for a DBA.")
final class SchemaCommand extends Subcommand {
    @Option(
            names = "--dialect",
            paramLabel = "sqlserver|postgresql",
            description = "Default: that of the warehouse in the settings.")
    private @Nullable String dialect;

    @Option(
            names = "--after",
            paramLabel = "VERSION",
            description = "Prints only the upgrade of tables whose schema_version is this.")
    private int after;

    @Override
    public Integer call() {
        if (after < 0) {
            throw new Failure(
                    ErrorCode.USAGE,
                    "--after cannot be " + after + ".",
                    "Give the greatest number in cubekeeper.schema_version.");
        }
        console()
                .out()
                .println(Schema.script(
                        dialect == null ? root().settings().warehouse().dialect() : named(dialect), after));
        return 0;
    }

    private static Dialect named(String name) {
        List<String> known = Dialect.all().stream().map(Dialect::name).toList();
        return Names.find(name, Dialect.all(), Dialect::name)
                .orElseThrow(() -> new Failure(
                        ErrorCode.USAGE,
                        "There is no dialect '" + name + "'. " + Names.alternatives(name, known),
                        "Name one of them."));
    }
}
