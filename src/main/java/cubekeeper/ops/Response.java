package cubekeeper.ops;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import cubekeeper.app.Json;
import cubekeeper.app.Outcome;
import cubekeeper.failure.ErrorCode;
import cubekeeper.failure.Failure;
import java.io.IOException;
import java.util.Map;

/** An HTTP reply. */
record Response(int status, String type, String body) {
    static Response json(int status, Object body) {
        return new Response(status, "application/json", Json.write(body));
    }

    static Response refusal(int status, String message, String next) {
        return json(status, Outcome.of(new Failure(ErrorCode.USAGE, message, next)));
    }

    static Response of(Failure failure) {
        int status = switch (failure.code()) {
            case USAGE -> 400;
            case ALREADY_RUNNING -> 409;
            case WAREHOUSE_UNREACHABLE, STOPPED -> 503;
            default -> 500;
        };
        return json(status, Outcome.of(failure));
    }

    void send(HttpExchange exchange) throws IOException {
        Map.of(
                        "Content-Type", type + "; charset=utf-8",
                        "Content-Security-Policy",
                                "default-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'self'",
                        "Cross-Origin-Resource-Policy", "same-origin",
                        "X-Content-Type-Options", "nosniff",
                        "Referrer-Policy", "same-origin",
                        "Cache-Control", "no-store")
                .forEach(exchange.getResponseHeaders()::set);
        if (status == 401) {
            exchange.getResponseHeaders().set("WWW-Authenticate", "Bearer");
        }
        byte[] bytes = body.getBytes(UTF_8);
        boolean head = exchange.getRequestMethod().equals("HEAD");
        exchange.sendResponseHeaders(status, head ? -1 : bytes.length);
        if (!head) {
            exchange.getResponseBody().write(bytes);
        }
    }
}
