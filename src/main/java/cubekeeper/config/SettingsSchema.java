package cubekeeper.config;

import java.lang.reflect.Type;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The JSON Schema of the settings records, with which editors complete and check a settings file. */
public final class SettingsSchema {
    private static final Map<String, Object> PLACEHOLDER = new TreeMap<>(Map.of("type", "string", "pattern", "\\$\\{"));

    private final Variants variants;

    private SettingsSchema(Variants variants) {
        this.variants = variants;
    }

    public static Map<String, Object> of(Class<?> root, Variants variants) {
        Map<String, Object> schema = new LinkedHashMap<>();
        schema.put("$schema", "http://json-schema.org/draft-07/schema#");
        schema.putAll(new SettingsSchema(variants).record(root, null));
        return schema;
    }

    private Map<String, Object> record(Class<?> record, @Nullable String variant) {
        Map<String, Object> properties = new LinkedHashMap<>();
        List<String> required = new ArrayList<>();
        if (variant != null) {
            properties.put(Variants.KEY, Map.of("const", variant));
            required.add(Variants.KEY);
        }
        Stream<Key> own = Stream.ofNullable(variant).map(variants.byName()::get).flatMap(type -> Key.of(type).stream());
        for (Key key : Stream.concat(own, Key.of(record).stream()).toList()) {
            Map<String, Object> property = new LinkedHashMap<>();
            property.put("description", key.setting().value());
            boolean mayBeOne = Key.rawType(key.type()) == List.class && Key.isShorthand(Key.itemType(key.type()));
            property.putAll(mayBeOne ? item(key.type(), key.setting()) : value(key.type(), key.setting()));
            if (key.hasDefault()) {
                property.put("default", typed(key));
            }
            if (key.required()) {
                required.add(key.name());
            }
            properties.put(key.name(), property);
        }
        return new TreeMap<>(Map.of(
                "type", "object", "properties", properties, "required", required, "additionalProperties", false));
    }

    private Map<String, Object> value(Type type, Setting setting) {
        Class<?> raw = Key.rawType(type);
        if (raw == List.class) {
            return new TreeMap<>(Map.of(
                    "type",
                    "array",
                    "minItems",
                    Math.max(0, setting.least()),
                    "items",
                    item(Key.itemType(type), setting)));
        }
        if (raw == Map.class) {
            return new TreeMap<>(Map.of("type", "object", "additionalProperties", item(Key.itemType(type), setting)));
        }
        if (!Key.isSection(raw)) {
            return scalar(raw, setting);
        }
        if (Key.endsIn(raw, variants.base())) {
            return Map.of(
                    "oneOf",
                    variants.byName().keySet().stream()
                            .map(name -> record(raw, name))
                            .toList());
        }
        return Key.isShorthand(raw)
                ? Map.of("anyOf", List.of(scalar(String.class, setting), record(raw, null)))
                : record(raw, null);
    }

    private Map<String, Object> item(Type type, Setting setting) {
        return Key.rawType(type) == List.class
                ? Map.of("anyOf", List.of(value(Key.itemType(type), setting), value(type, setting)))
                : value(type, setting);
    }

    private static Map<String, Object> scalar(Class<?> type, Setting setting) {
        if (type == int.class || type == Integer.class) {
            return orPlaceholder(Map.of("type", "integer", "minimum", setting.least(), "maximum", setting.most()));
        }
        if (type == boolean.class) {
            return orPlaceholder(Map.of("type", "boolean"));
        }
        if (type.isEnum()) {
            return orPlaceholder(Map.of("enum", Key.namesOf(type)));
        }
        if (type == Duration.class) {
            return orPlaceholder(Map.of("type", "string", "pattern", "^" + Scalars.DURATION + "$"));
        }
        // A name or a password may look like a number.
        return Map.of("type", List.of("string", "number"));
    }

    private static Map<String, Object> orPlaceholder(Map<String, Object> plain) {
        return Map.of("anyOf", List.of(new TreeMap<>(plain), PLACEHOLDER));
    }

    private static Object typed(Key key) {
        String text = key.setting().otherwise();
        if (key.type() == int.class) {
            return Integer.valueOf(text);
        }
        return key.type() == boolean.class ? Boolean.valueOf(text) : text;
    }
}
