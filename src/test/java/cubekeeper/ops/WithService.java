package cubekeeper.ops;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import cubekeeper.app.Settings;
import cubekeeper.failure.Polling;
import cubekeeper.testing.WithJobs;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.commons.lang3.function.Failable;
import org.junit.jupiter.api.AfterEach;

/** The service in this process, on the shop's warehouse and cube. */
public abstract class WithService extends WithJobs {
    protected static final String TOKEN = "a-token-of-the-tests";
    protected static final String CONSOLE = "console: {port: 0, token: " + TOKEN + "}\n";

    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    protected final List<String> log = new CopyOnWriteArrayList<>();
    protected Service service;

    @AfterEach
    protected void stopService() {
        if (service != null) {
            service.close();
            service = null;
        }
    }

    /** Returns when it is ready. */
    protected void serve(String jobs) throws IOException {
        rig.write(jobs, CONSOLE);
        serve();
    }

    protected void serve() {
        service = new Service(() -> Settings.read(rig.settingsFile(), Map.of()), log::add);
        await(service::isReady);
    }

    protected JsonNode get(String path) {
        return json(call("GET", path));
    }

    protected JsonNode post(String path) {
        return json(call("POST", path, "Authorization", "Bearer " + TOKEN));
    }

    protected HttpResponse<String> call(String method, String path, String... headers) {
        return call(service.url(), method, path, headers);
    }

    protected static HttpResponse<String> call(URI base, String method, String path, String... headers) {
        HttpRequest.Builder request =
                HttpRequest.newBuilder(base.resolve(path)).method(method, HttpRequest.BodyPublishers.noBody());
        return Failable.get(() -> CLIENT.send(
                (headers.length == 0 ? request : request.headers(headers)).build(),
                HttpResponse.BodyHandlers.ofString()));
    }

    protected static JsonNode json(HttpResponse<String> response) {
        return Failable.get(() -> new ObjectMapper().readTree(response.body()));
    }

    protected static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    protected void awaitStatus(long run, String status) {
        await(() ->
                rows("SELECT status FROM cubekeeper.run WHERE run_id = " + run).contains(status));
    }

    protected void awaitLog(String text) {
        Polling.until(() -> log.toString().contains(text), Duration.ofMillis(20), Duration.ofMinutes(1));
        assertThat(log).anyMatch(line -> line.contains(text));
    }
}
