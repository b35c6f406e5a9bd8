package cubekeeper.app;

import cubekeeper.config.Checked;
import cubekeeper.config.Secret;
import cubekeeper.config.Setting;
import java.nio.file.Path;
import java.util.function.BiConsumer;

public record JmxSettings(
        @Setting(value = "The one port for remote JMX.", least = 1, most = 65535)
        int port,

        @Setting(value = "The name or address by which clients reach this machine.", otherwise = "127.0.0.1")
        String address,

        @Setting("The login.") String user,
        @Setting("Its password.") Secret password,

        @Setting("A PKCS12 or JKS file with the key and certificate for TLS.")
        Path keyStore,

        @Setting("Its password.") Secret keyStorePassword)
        implements Checked {

    @Override
    public void check(BiConsumer<String, String> mistake) {
        if (password.reveal().length() < 12) {
            mistake.accept("password", "it must have at least 12 characters");
        }
    }
}
