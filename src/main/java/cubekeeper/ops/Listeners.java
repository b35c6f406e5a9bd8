package cubekeeper.ops;

import static java.util.Objects.requireNonNull;

import com.sun.net.httpserver.HttpHandler;
import cubekeeper.app.ConsoleSettings;
import cubekeeper.app.JmxSettings;
import cubekeeper.app.Settings;
import cubekeeper.config.KeyStores;
import cubekeeper.failure.ErrorCode;
import cubekeeper.failure.Failure;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javax.net.ssl.SSLContext;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.lang3.function.Failable;
import org.jspecify.annotations.Nullable;

/** The ports of the service. One is opened anew only when its own settings or its key store change. */
final class Listeners implements AutoCloseable {
    /** {@code keysChanged} is the key store's time; {@code rest} is all else that the listener is made from. */
    private record Binding(int port, long keysChanged, List<@Nullable Object> rest) {}

    private static final class Port<T extends AutoCloseable> {
        private @Nullable Binding binding;
        private @Nullable T listener;

        /** The old one serves on if the new one cannot open, unless both need the same port. */
        void bind(Binding wanted, Supplier<T> open) {
            if (binding != null && binding.port() == wanted.port()) {
                close();
            }
            T opened = open.get();
            close();
            listener = opened;
            binding = wanted;
        }

        void close() {
            Optional.ofNullable(listener).ifPresent(open -> Failable.run(open::close));
            listener = null;
            binding = null;
        }
    }

    private final HttpHandler site;
    private final Consumer<String> log;
    private final Port<WebServer> web = new Port<>();
    private final Port<RemoteJmx> remote = new Port<>();

    Listeners(HttpHandler site, Consumer<String> log) {
        this.site = site;
        this.log = log;
    }

    static Failure cannotListen(String setting, String address, int port, IOException cause) {
        return new Failure(
                ErrorCode.CANNOT_LISTEN,
                "Cannot listen on " + address + ":" + port + ": " + ExceptionUtils.getRootCauseMessage(cause),
                "Stop what uses the port, or change " + setting + ".port or " + setting + ".address.",
                cause);
    }

    synchronized void follow(Settings settings) {
        follow(settings.console());
        JmxSettings jmx = settings.jmx();
        if (jmx == null) {
            remote.close();
            return;
        }
        Binding wanted = new Binding(jmx.port(), changed(jmx.keyStore()), List.of(jmx));
        if (!wanted.equals(remote.binding)) {
            SSLContext tls = KeyStores.serving(jmx.keyStore(), jmx.keyStorePassword());
            remote.bind(wanted, () -> new RemoteJmx(jmx, tls));
        }
    }

    synchronized URI url() {
        return requireNonNull(web.listener).url();
    }

    @Override
    public synchronized void close() {
        web.close();
        remote.close();
    }

    private void follow(ConsoleSettings console) {
        Path keys = console.keyStore();
        Binding wanted = new Binding(console.port(), changed(keys), Arrays.asList(console.address(), keys));
        if (!wanted.equals(web.binding)) {
            SSLContext tls = keys == null ? null : KeyStores.serving(keys, requireNonNull(console.keyStorePassword()));
            web.bind(wanted, () -> new WebServer(console, tls, site));
            log.accept("The console is at " + url());
        }
    }

    private static long changed(@Nullable Path file) {
        return file == null ? 0 : file.toFile().lastModified();
    }
}
