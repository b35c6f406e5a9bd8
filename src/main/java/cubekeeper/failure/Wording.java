package cubekeeper.failure;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.util.Locale;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Numbers as messages spell them, whatever the machine's locale. */
public final class Wording {
    private Wording() {}

    public static String number(long value) {
        return String.format(Locale.ROOT, "%,d", value);
    }

    public static String time(Duration time) {
        if (time.toHours() > 0) {
            return time.toHours() + " h " + time.toMinutesPart() + " min";
        }
        return time.toMinutes() > 0
                ? time.toMinutes() + " min " + time.toSecondsPart() + " s"
                : String.format(Locale.ROOT, "%.1f s", time.toMillis() / 1000.0);
    }

    public static String count(long value, String noun) {
        return number(value) + " " + noun + (value == 1 ? "" : "s");
    }

    public static String rate(long rows, Duration time) {
        return count(rows, "row") + " at " + number(rows * 1000 / Math.max(1, time.toMillis())) + " rows/s";
    }

    /** Such as "2 done, 1 skipped". */
    public static String tally(Stream<String> words) {
        return words.collect(groupingBy(word -> word, TreeMap::new, Collectors.counting())).entrySet().stream()
                .map(count -> count.getValue() + " " + count.getKey())
                .collect(joining(", "));
    }
}
