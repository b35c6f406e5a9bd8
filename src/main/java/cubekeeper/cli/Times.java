package cubekeeper.cli;

import cubekeeper.failure.Wording;
import cubekeeper.run.PastRun;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Times as the commands print them. */
record Times(ZoneId zone) {
    private static final DateTimeFormatter FORMAT = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);

    String of(Instant time) {
        return FORMAT.format(time.atZone(zone));
    }

    static String between(Instant start, @Nullable Instant end) {
        return end == null ? "" : Wording.time(Duration.between(start, end));
    }

    /** Such as "started 2016-08-25 02:30:00, took 1.2 s". */
    String of(PastRun run) {
        String took = between(run.startedAt(), run.endedAt());
        return "started " + of(run.startedAt()) + (took.isEmpty() ? "" : ", took " + took);
    }
}
