package cubekeeper.ops;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.icegreen.greenmail.junit5.GreenMailExtension;
import com.icegreen.greenmail.util.ServerSetup;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class AlertsTest extends WithService {
    @RegisterExtension
    static final GreenMailExtension MAIL = new GreenMailExtension(ServerSetup.SMTP.dynamicPort());

    private final List<JsonNode> posted = new CopyOnWriteArrayList<>();
    private final AtomicInteger refusals = new AtomicInteger();
    private HttpServer webhook;

    @BeforeEach
    void listen() throws IOException {
        webhook = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        webhook.createContext("/", exchange -> {
            JsonNode body = new ObjectMapper().readTree(exchange.getRequestBody());
            exchange.sendResponseHeaders(refusals.getAndDecrement() <= 0 && posted.add(body) ? 204 : 503, -1);
            exchange.close();
        });
        webhook.start();
    }

    @AfterEach
    void stopListening() {
        webhook.stop(0);
    }

    @Test
    void aScheduleFiresFailsAlertsAndRecovers() throws Exception {
        serveWithAlerts(
                tracing("a", "DELETE FROM dbo.\\\"<Missing>\\\"; ").replace("type", "schedule: '* * * * * ?', type"));
        await(() -> posted.size() == 1);

        shop.sql("CREATE TABLE dbo.\"<Missing>\" (a int)");

        await(() -> posted.size() == 2);
        assertThat(posted).extracting(alert -> alert.get("event").asText()).containsExactly("failure", "recovery");
        assertThat(posted.get(0).get("text").asText()).contains("a failed", "&lt;Missing&gt;");
        assertThat(MAIL.getReceivedMessages())
                .extracting(mail -> mail.getSubject())
                .containsExactly("Cubekeeper: a failed", "Cubekeeper: a has recovered");
        assertThat(MAIL.getReceivedMessages()[0].getContent().toString()).contains("<Missing>");
    }

    @Test
    void anOverdueJobIsToldOfOnceEvenIfTheWebhookIsDownAtFirst() throws IOException {
        refusals.set(1);
        serveWithAlerts(tracing("a", "").replace("type", "expect-success-within: 1s, type"));
        awaitLog("Cannot send alerts by webhook: IOException: HTTP 503");
        stopService();

        serve();

        await(() -> !posted.isEmpty());
        assertThat(posted).extracting(alert -> alert.get("subject").asText()).containsExactly("a is overdue");
        assertThat(MAIL.getReceivedMessages()).hasSize(1);
    }

    @Test
    void aRunAmongManyRefusedOnesAndItsFailedReplayBothAlert() throws IOException {
        serveWithAlerts("a: {type: command, command: [sh, -c, 'until [ -f go ]; do sleep 0.05; done; exit 1']}");
        IntStream.range(0, 13).forEach(call -> post("api/jobs/a/run"));
        file("go", "");
        await(() -> posted.size() == 1);

        post("api/runs/1/replay");

        await(() -> posted.size() == 2);
        assertThat(posted).extracting(alert -> alert.get("run").asInt()).containsExactly(1, 14);
    }

    private void serveWithAlerts(String jobs) throws IOException {
        rig.write(
                jobs,
                CONSOLE
                        + """
                alerts:
                  mail: {host: 127.0.0.1, port: %d, security: none, from: ck@example.com, to: [bi@example.com]}
                  webhook: http://127.0.0.1:%d/hook
                """.formatted(
                                MAIL.getSmtp().getPort(), webhook.getAddress().getPort()));
        serve();
    }
}
