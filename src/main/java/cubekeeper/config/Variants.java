package cubekeeper.config;

import java.util.Map;

/** The records that may stand for an interface in the settings, by the value of their {@code type} key. A record
 * that has that interface as its last component shares its lines with them. */
public record Variants(Class<?> base, Map<String, Class<?>> byName) {
    static final String KEY = "type";
}
