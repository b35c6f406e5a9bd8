package cubekeeper.ops.schedule;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimetableTest {
    private static final ZoneId ZURICH = ZoneId.of("Europe/Zurich");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 30 2 * * ?    | 2027-03-27T12:00:00Z | 03-28T03:00+02:00 03-29T02:30+02:00 03-30T02:30+02:00
            0 30 2 * * ?    | 2027-10-30T12:00:00Z | 10-31T02:30+02:00 11-01T02:30+01:00 11-02T02:30+01:00
            0 30 2 * * ?    | 2027-10-31T01:10:00Z | 11-01T02:30+01:00 11-02T02:30+01:00 11-03T02:30+01:00
            0 15,45 2 * * ? | 2027-03-27T12:00:00Z | 03-28T03:00+02:00 03-29T02:15+02:00 03-29T02:45+02:00
            0 30 * * * ?    | 2027-10-31T00:00:00Z | 10-31T02:30+02:00 10-31T02:30+01:00 10-31T03:30+01:00
            """)
    void aClockChangeNeitherSkipsNorRepeatsANight(String cron, Instant from, String expected) {
        assertThat(firings(cron, ZURICH, from)
                        .limit(3)
                        .map(time -> time.toOffsetDateTime().toString().substring(5))
                        .collect(joining(" ")))
                .isEqualTo(expected);
    }

    @Test
    void aDailyTimeComesOnceEachDayInAnyZone() {
        Random random = new Random(6);
        for (String name :
                List.of("Europe/Zurich", "America/Santiago", "Australia/Lord_Howe", "Pacific/Chatham", "UTC")) {
            ZoneId zone = ZoneId.of(name);
            LocalDate first = LocalDate.of(2027, 1, 1);
            for (int hour = 0; hour < 4; hour++) {
                assertThat(firings(
                                        "0 " + random.nextInt(60) + " " + hour + " * * ?",
                                        zone,
                                        first.atStartOfDay(zone).toInstant().minusSeconds(1))
                                .limit(365)
                                .map(ZonedDateTime::toLocalDate))
                        .isEqualTo(first.datesUntil(first.plusYears(1)).toList());
            }
        }
    }

    private static Stream<ZonedDateTime> firings(String cron, ZoneId zone, Instant from) {
        Timetable timetable = new Timetable(cron, zone);
        return Stream.iterate(from, last -> timetable.after(last).orElseThrow())
                .skip(1)
                .map(time -> time.atZone(zone));
    }
}
