package cubekeeper.ops;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import cubekeeper.app.AlertSettings;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.lang3.function.Failable;
import org.junit.jupiter.api.Test;

class MailChannelTest {
    @Test
    void aRecipientThatTheServerRefusesKeepsTheAlertFromNobodyElse() throws Exception {
        List<String> log = new ArrayList<>();
        try (ServerSocket server = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            CompletableFuture<List<String>> heard =
                    CompletableFuture.supplyAsync(() -> Failable.get(() -> answer(server)));
            AlertSettings.Mail mail = new AlertSettings.Mail(
                    "127.0.0.1",
                    server.getLocalPort(),
                    AlertSettings.Security.NONE,
                    null,
                    null,
                    "ck@example.com",
                    List.of("gone@example.com", "bi@example.com"));

            new MailChannel(mail, log::add).send(new Alert("failure", "a", 1L, "a\r\nBcc: x failed", "why"));

            assertThat(heard.get()).contains("Subject: Cubekeeper: a Bcc: x failed", "why");
        }
        assertThat(log).singleElement().asString().contains("[bi@example.com] alone", "550");
    }

    private static List<String> answer(ServerSocket server) throws IOException {
        List<String> lines = new ArrayList<>();
        try (Socket socket = server.accept();
                PrintWriter out = new PrintWriter(socket.getOutputStream(), true, UTF_8)) {
            BufferedReader in = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
            out.println("220 ready");
            for (String line = in.readLine(); line != null; line = in.readLine()) {
                boolean inMessage = lines.contains("DATA") && !lines.contains(".") && !line.equals(".");
                lines.add(line);
                if (!inMessage) {
                    out.println(
                            line.equals("DATA") ? "354 go on" : line.contains("gone@") ? "550 no such user" : "250 ok");
                }
            }
        }
        return lines;
    }
}
