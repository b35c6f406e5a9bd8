package cubekeeper.app;

import cubekeeper.config.Checked;
import cubekeeper.config.Setting;
import cubekeeper.config.Shorthand;
import java.text.ParseException;
import java.time.Instant;
import java.util.Date;
import java.util.function.BiConsumer;
import org.apache.commons.lang3.StringUtils;
import org.quartz.CronExpression;

@Shorthand
public record Schedule(
        @Setting("Second, minute, hour, day of month, month and day of week: 0 30 2 * * ? is 02:30 each day.")
        String cron,

        @Setting(value = "The History_Flag of these runs.", otherwise = "1", least = 1, most = 3)
        int historyFlag)
        implements Checked {

    private static final int LONGEST = 500;

    @Override
    public void check(BiConsumer<String, String> mistake) {
        int fields = StringUtils.split(cron).length;
        try {
            if (fields < 6 || fields > 7 || cron.length() > LONGEST) {
                throw new ParseException("it starts with the second, and so has six fields, or seven with the year", 0);
            }
            if (new CronExpression(cron).getTimeAfter(Date.from(Instant.EPOCH)) == null) {
                throw new ParseException("no such day ever comes", 0);
            }
        } catch (ParseException e) {
            mistake.accept("cron", "'" + cron + "' is not a schedule such as '0 30 2 * * ?': " + e.getMessage());
        }
    }
}
