package cubekeeper.ops;

import cubekeeper.app.AlertSettings;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A way to send alerts. */
interface Channel {
    Duration LONGEST_WAIT = Duration.ofSeconds(15);

    static List<Channel> of(AlertSettings settings, Consumer<String> log) {
        return Stream.<Channel>concat(
                        Stream.ofNullable(settings.mail()).map(mail -> new MailChannel(mail, log)),
                        Stream.ofNullable(settings.webhook()).map(WebhookChannel::new))
                .toList();
    }

    String name();

    void send(Alert alert) throws IOException;
}
