package cubekeeper.ops;

import static java.util.Objects.requireNonNull;

import com.sun.net.httpserver.HttpHandler;
import cubekeeper.app.ConsoleSettings;
import cubekeeper.app.JmxSettings;
import cubekeeper.app.Settings;
import cubekeeper.failure.ErrorCode;
import cubekeeper.failure.Failure;
import java.io.IOException;
import java.net.URI;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** The ports of the service. One is opened anew only when its own settings change. */
final class Listeners implements AutoCloseable {
    private final Function<ConsoleSettings, HttpHandler> handlers;
    private @Nullable ConsoleSettings console;
    private @Nullable WebServer web;
    private @Nullable JmxSettings jmx;
    private @Nullable RemoteJmx remote;

    Listeners(Function<ConsoleSettings, HttpHandler> handlers) {
        this.handlers = handlers;
    }

    static Failure cannotListen(String setting, String address, int port, IOException cause) {
        return new Failure(
                ErrorCode.CANNOT_LISTEN,
                "Cannot listen on " + address + ":" + port + ": " + ExceptionUtils.getRootCauseMessage(cause),
                "Stop what uses the port, or change " + setting + ".port or " + setting + ".address.",
                cause);
    }

    synchronized void follow(Settings settings) {
        if (!settings.console().equals(console)) {
            closeWeb();
            web = new WebServer(settings.console(), handlers.apply(settings.console()));
            console = settings.console();
        }
        if (!Objects.equals(settings.jmx(), jmx)) {
            closeJmx();
            remote = settings.jmx() == null ? null : new RemoteJmx(settings.jmx());
            jmx = settings.jmx();
        }
    }

    synchronized URI url() {
        return requireNonNull(web).url();
    }

    @Override
    public synchronized void close() {
        closeWeb();
        closeJmx();
    }

    private void closeWeb() {
        Optional.ofNullable(web).ifPresent(WebServer::close);
        web = null;
        console = null;
    }

    private void closeJmx() {
        Optional.ofNullable(remote).ifPresent(RemoteJmx::close);
        remote = null;
        jmx = null;
    }
}
