package cubekeeper.ops;

import static org.assertj.core.api.Assertions.assertThat;

import cubekeeper.failure.Polling;
import java.io.IOException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;

/** What schedules must do on every warehouse. */
abstract class ScheduleContract extends WithService {
    @Test
    void eachScheduleFiresWithItsFlagAndAPauseOutlastsARestart() throws IOException {
        serve("all: {type: pipeline, steps: [a], schedule: ['* * * * * ?', {cron: '*/2 * * * * ?', history-flag: 2}]}\n"
                + tracing("a", ""));
        await(() ->
                rows("SELECT DISTINCT options FROM cubekeeper.run WHERE started_by = 'schedule' AND status = 'succeeded'")
                                .size()
                        == 2);

        post("api/jobs/all/pause");
        stopService();
        serve();
        int runs = rows("SELECT run_id FROM cubekeeper.run").size();
        Polling.sleep(Duration.ofMillis(1500));

        assertThat(get("api/jobs/all").get("state").asText()).isEqualTo("paused");
        assertThat(rows("SELECT run_id FROM cubekeeper.run")).hasSize(runs);
        post("api/jobs/all/resume");
        await(() -> rows("SELECT run_id FROM cubekeeper.run").size() > runs);
        assertThat(rows("SELECT run_id FROM cubekeeper.run WHERE status = 'refused'"))
                .isEmpty();
    }

    @Test
    void tenNightsOfTwoSchedulesAreMadeUpByOneRun() throws IOException {
        int hour = (LocalDateTime.now(ZoneOffset.UTC).getHour() + 12) % 24;
        serve(tracing("a", "")
                .replace("type", "schedule: ['0 0 " + hour + " * * ?', '0 30 " + hour + " * * ?'], type"));
        stopService();
        shop.sql(
                "UPDATE cubekeeper.qrtz_triggers SET next_fire_time = next_fire_time - 864000000, start_time = start_time - 964000000 WHERE job_name = 'a'");

        serve();

        awaitLog("Not run on schedule");
        assertThat(trace()).containsExactly("a");
        assertThat(rows("SELECT next_fire_time FROM cubekeeper.qrtz_triggers WHERE job_name = 'a'"))
                .hasSize(2)
                .allMatch(time -> Long.parseLong(time) > System.currentTimeMillis());
    }
}
