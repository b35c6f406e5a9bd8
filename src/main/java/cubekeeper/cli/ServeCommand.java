package cubekeeper.cli;

import cubekeeper.ops.Service;
import picocli.CommandLine.Command;

@Command(
        name = "serve",
        description = "Runs the schedules, with a console, an API, JMX and alerts, until it is stopped.")
final class ServeCommand extends Subcommand {
    @Override
    public Integer call() throws InterruptedException {
        Service service = new Service(root()::settings, console()::logLine);
        Runtime.getRuntime().addShutdownHook(new Thread(service::close));
        Thread.currentThread().join();
        return 0;
    }
}
