package cubekeeper.cli;

import cubekeeper.app.Settings;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "run", description = "Runs a job.")
final class RunCommand extends RunningCommand {
    @Mixin
    private final RunArguments arguments = new RunArguments();

    @Override
    public Integer call() {
        Settings settings = root().settings();
        return run(settings, arguments.request(settings));
    }
}
