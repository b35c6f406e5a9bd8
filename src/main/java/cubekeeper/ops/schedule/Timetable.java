package cubekeeper.ops.schedule;

import java.text.ParseException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.util.Comparator;
import java.util.Date;
import java.util.Optional;
import java.util.TimeZone;
import java.util.stream.Stream;
import org.apache.commons.lang3.ObjectUtils;
import org.apache.commons.lang3.StringUtils;
import org.quartz.CronExpression;

/**
 * A cron expression read off the clocks of a zone. Quartz alone would skip a time that a clock change skips. Here it
 * comes at the change, and a time that the clocks show twice comes once, unless the schedule is for every hour.
 */
public final class Timetable {
    private static final int MOST_MISSED_COUNTED = 10_000;

    private final CronExpression onTheClock;
    private final boolean everyHour;
    private final ZoneId zone;

    public Timetable(String cron, ZoneId zone) {
        try {
            onTheClock = new CronExpression(cron);
        } catch (ParseException e) {
            throw new IllegalArgumentException(cron, e);
        }
        onTheClock.setTimeZone(TimeZone.getTimeZone(ZoneOffset.UTC));
        everyHour = StringUtils.split(cron)[2].matches("\\*|[*0]/1|0-23");
        this.zone = zone;
    }

    public Optional<Instant> after(Instant time) {
        LocalDateTime clock = LocalDateTime.ofInstant(time, zone);
        Optional<Instant> once = Stream.iterate(next(clock), Optional::isPresent, last -> last.flatMap(this::next))
                .flatMap(Optional::stream)
                .map(this::firstShown)
                .filter(time::isBefore)
                .findFirst();
        return Stream.concat(once.stream(), inRepeatedHour(time).stream()).min(Comparator.naturalOrder());
    }

    /** The last of the firings from {@code first} up to {@code now}. */
    public Instant lastSince(Instant first, Instant now) {
        Instant last = first;
        for (int count = 0; count < MOST_MISSED_COUNTED; count++) {
            Optional<Instant> next = after(last).filter(each -> !each.isAfter(now));
            if (next.isEmpty()) {
                return last;
            }
            last = next.get();
        }
        return now;
    }

    private Optional<Instant> inRepeatedHour(Instant time) {
        ZoneOffsetTransition change = zone.getRules().nextTransition(time.minus(Duration.ofDays(1)));
        if (!everyHour || change == null || !change.isOverlap()) {
            return Optional.empty();
        }
        Instant from = ObjectUtils.max(time, change.getInstant().minusSeconds(1));
        return next(LocalDateTime.ofInstant(from, change.getOffsetAfter()))
                .filter(change.getDateTimeBefore()::isAfter)
                .map(clock -> clock.toInstant(change.getOffsetAfter()));
    }

    private Optional<LocalDateTime> next(LocalDateTime clock) {
        return Optional.ofNullable(onTheClock.getTimeAfter(Date.from(clock.toInstant(ZoneOffset.UTC))))
                .map(found -> LocalDateTime.ofInstant(found.toInstant(), ZoneOffset.UTC));
    }

    private Instant firstShown(LocalDateTime clock) {
        ZoneOffsetTransition change = zone.getRules().getTransition(clock);
        return change != null && change.isGap()
                ? change.getInstant()
                : clock.atZone(zone).toInstant();
    }
}
