package cubekeeper.config;

import static java.util.Objects.requireNonNullElseGet;
import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Hides the settings' secrets, and whatever placeholders gave, in commands and output that are kept or shown. A
 * settings record gets it by having one as its last component.
 */
public final class Mask {
    /** A shorter value is no secret, and would be found everywhere. */
    private static final int SHORTEST = 4;

    private static final int SHORTEST_LINE = 12;

    private final Map<String, String> shownByValue = new ConcurrentSkipListMap<>(
            Comparator.comparingInt(String::length).reversed().thenComparing(Comparator.naturalOrder()));

    /** Made once, since every line of a program's output comes through here. */
    private volatile @Nullable Pattern known;

    void add(String value, String shown) {
        known = null;
        if (value.strip().length() >= SHORTEST) {
            shownByValue.putIfAbsent(value.strip(), shown);
        }
        // A program's output is hidden line by line.
        value.lines()
                .map(String::strip)
                .filter(line -> line.length() >= SHORTEST_LINE)
                .forEach(line -> shownByValue.putIfAbsent(line, shown));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Mask that && shownByValue.equals(that.shownByValue);
    }

    @Override
    public int hashCode() {
        return shownByValue.hashCode();
    }

    public String hide(String text) {
        if (shownByValue.isEmpty()) {
            return text;
        }
        Pattern pattern = requireNonNullElseGet(known, this::pattern);
        known = pattern;
        return pattern.matcher(text)
                .replaceAll(found -> Matcher.quoteReplacement(shownByValue.getOrDefault(found.group(), found.group())));
    }

    /** What stands for a value is found too, and stays as it is, so that hiding twice does no harm. */
    private Pattern pattern() {
        return Pattern.compile(Stream.concat(shownByValue.keySet().stream(), shownByValue.values().stream())
                .map(Pattern::quote)
                .collect(joining("|")));
    }
}
