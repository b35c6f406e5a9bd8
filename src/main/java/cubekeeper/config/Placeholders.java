package cubekeeper.config;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Fills in {@code ${env:NAME}} and {@code ${file:path}}. What they give is never searched again. */
final class Placeholders {
    private static final Pattern PLACEHOLDER = Pattern.compile("(\\$?)(\\$\\{(\\w+):([^}]*)})");

    private final Map<String, String> environment;
    private final Path folder;
    private final Mask mask = new Mask();

    Placeholders(Map<String, String> environment, Path folder) {
        this.environment = environment;
        this.folder = folder;
    }

    String fill(String text) throws BadValue {
        Matcher found = PLACEHOLDER.matcher(text);
        StringBuilder filled = new StringBuilder();
        while (found.find()) {
            boolean escaped = !found.group(1).isEmpty();
            String value = escaped
                    ? found.group(2)
                    : lookUp(found.group(3), found.group(4).strip());
            mask.add(value, found.group(2));
            found.appendReplacement(filled, Matcher.quoteReplacement(value));
        }
        return found.appendTail(filled).toString();
    }

    Mask mask() {
        return mask;
    }

    private String lookUp(String source, String name) throws BadValue {
        return switch (source) {
            case "env" ->
                Optional.ofNullable(environment.get(name))
                        .orElseThrow(() -> new BadValue("the environment variable " + name + " is not set"));
            case "file" -> read(folder.resolve(name));
            default -> throw new BadValue("a placeholder is ${env:NAME} or ${file:path}; write $${ for a plain ${");
        };
    }

    private static String read(Path file) throws BadValue {
        try {
            // Editors end a file with a line break, which is no part of a password.
            return TextFiles.read(file).replaceFirst("[\r\n]+\\z", "");
        } catch (IOException e) {
            throw new BadValue(TextFiles.whyUnreadable(file, e));
        }
    }
}
