package cubekeeper.ops;

import cubekeeper.app.JmxSettings;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.rmi.registry.LocateRegistry;
import java.rmi.registry.Registry;
import java.rmi.server.RMIServerSocketFactory;
import java.rmi.server.UnicastRemoteObject;
import java.util.Map;
import java.util.Set;
import javax.management.remote.JMXAuthenticator;
import javax.management.remote.JMXConnectorServer;
import javax.management.remote.JMXPrincipal;
import javax.management.remote.JMXServiceURL;
import javax.management.remote.rmi.RMIConnectorServer;
import javax.management.remote.rmi.RMIJRMPServerImpl;
import javax.net.ssl.SSLContext;
import javax.rmi.ssl.SslRMIClientSocketFactory;
import javax.security.auth.Subject;
import org.apache.commons.lang3.function.Failable;
import org.jspecify.annotations.Nullable;

/** JMX for other machines: the registry and the connector on one port, both behind TLS. */
final class RemoteJmx implements AutoCloseable {
    private final Registry registry;
    private final RMIConnectorServer connector;

    RemoteJmx(JmxSettings settings, SSLContext tls) {
        RMIServerSocketFactory servers = port ->
                tls.getServerSocketFactory().createServerSocket(port, 0, InetAddress.getByName(settings.address()));
        SslRMIClientSocketFactory clients = new SslRMIClientSocketFactory();
        Map<String, Object> environment = Map.of(
                JMXConnectorServer.AUTHENTICATOR,
                (JMXAuthenticator) credentials -> admit(credentials, settings),
                // Nothing else is deserialised for a caller who has not logged in.
                RMIConnectorServer.CREDENTIALS_FILTER_PATTERN,
                "java.lang.String;!*");
        System.setProperty("java.rmi.server.hostname", settings.address());
        try {
            registry = LocateRegistry.createRegistry(settings.port(), clients, servers);
            RMIJRMPServerImpl server = new RMIJRMPServerImpl(settings.port(), clients, servers, environment);
            connector = new RMIConnectorServer(
                    new JMXServiceURL("rmi", settings.address(), settings.port()),
                    environment,
                    server,
                    ManagementFactory.getPlatformMBeanServer());
            connector.start();
            registry.rebind("jmxrmi", server.toStub());
        } catch (IOException e) {
            throw Listeners.cannotListen("jmx", settings.address(), settings.port(), e);
        }
    }

    @Override
    public void close() {
        Failable.run(connector::stop);
        Failable.run(() -> UnicastRemoteObject.unexportObject(registry, true));
    }

    private static Subject admit(@Nullable Object credentials, JmxSettings settings) {
        if (credentials instanceof String[] login
                && login.length == 2
                && settings.password().matches(login[1])
                && settings.user().equals(login[0])) {
            return new Subject(true, Set.of(new JMXPrincipal(settings.user())), Set.of(), Set.of());
        }
        throw new SecurityException("The user or the password is wrong.");
    }
}
