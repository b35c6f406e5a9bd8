package cubekeeper.app;

import cubekeeper.config.Checked;
import cubekeeper.config.Hosts;
import cubekeeper.config.Secret;
import cubekeeper.config.Setting;
import java.nio.file.Path;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

public record ConsoleSettings(
        @Setting(
                value = "The port of the console, the API, the health checks and the metrics.",
                otherwise = "8080",
                most = 65535)
        int port,

        @Setting(value = "The address to listen on.", otherwise = "127.0.0.1")
        String address,

        @Setting("What a caller shows to change anything. Without it, nothing can be changed.") @Nullable
        Secret token,

        @Setting("A PKCS12 or JKS file with the key and certificate for HTTPS.") @Nullable
        Path keyStore,

        @Setting("Its password.") @Nullable Secret keyStorePassword,

        @Setting(value = "Lets the token come from another machine without TLS.", otherwise = "false")
        boolean allowPlainHttp)
        implements Checked {

    public boolean isLoopback() {
        return Hosts.isLoopback(address);
    }

    @Override
    public void check(BiConsumer<String, String> mistake) {
        if (token != null && !token.stripped().reveal().matches("[!-~]{16,}")) {
            mistake.accept(
                    "token", "it must have at least 16 characters: ASCII letters, digits or signs, without spaces");
        }
        if ((keyStore == null) != (keyStorePassword == null)) {
            mistake.accept("key-store", "key-store and key-store-password must be given together");
        }
        if (!isLoopback() && token == null) {
            mistake.accept("address", "other machines may be let in only with a 'token'");
        }
        if (!isLoopback() && keyStore == null && !allowPlainHttp) {
            mistake.accept(
                    "address",
                    "the token would be readable by anyone. Give a key-store, or set allow-plain-http: true");
        }
    }
}
