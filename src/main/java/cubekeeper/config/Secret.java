package cubekeeper.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import org.jspecify.annotations.Nullable;

/** A password: kept in a type of its own so that printing the settings never shows it. */
public record Secret(String reveal) {
    @Override
    public String toString() {
        return "***";
    }

    /** In a time that does not tell how much of it was right. */
    public boolean matches(@Nullable String shown) {
        return shown != null && MessageDigest.isEqual(shown.getBytes(UTF_8), reveal.getBytes(UTF_8));
    }

    /** For one that cannot begin or end with a space. */
    public Secret stripped() {
        return new Secret(reveal.strip());
    }
}
