package cubekeeper.config;

import cubekeeper.failure.ErrorCode;
import cubekeeper.failure.Failure;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Collections;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.apache.commons.lang3.function.Failable;

/** Opens the key store with which a listener of ours speaks TLS. */
public final class KeyStores {
    private KeyStores() {}

    public static SSLContext serving(Path file, Secret password) {
        try {
            char[] letters = password.reveal().toCharArray();
            KeyStore store = KeyStore.getInstance(file.toFile(), letters);
            if (Collections.list(store.aliases()).stream().noneMatch(Failable.asPredicate(store::isKeyEntry))) {
                throw new IOException("it holds no private key");
            }
            KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
            keys.init(store, letters);
            SSLContext tls = SSLContext.getInstance("TLS");
            tls.init(keys.getKeyManagers(), null, null);
            return tls;
        } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
            throw new Failure(
                    ErrorCode.SETTINGS,
                    "Cannot read the key store " + file + ": " + e.getMessage(),
                    "Check key-store and key-store-password. docs/service.md shows how to make one.",
                    e);
        }
    }
}
