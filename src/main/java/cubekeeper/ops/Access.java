package cubekeeper.ops;

import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import cubekeeper.app.ConsoleSettings;
import cubekeeper.config.Hosts;
import cubekeeper.config.Secret;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** Who may use the API. No cookie is ever set, so a browser has nothing that another site's page could borrow. */
record Access(ConsoleSettings settings) {
    Optional<Response> refusal(boolean changes, HttpExchange exchange) {
        Headers headers = exchange.getRequestHeaders();
        Secret token = settings.token();
        String shown = StringUtils.removeStartIgnoreCase(header(headers, "Authorization"), "Bearer ")
                .strip();
        if (token != null && token.stripped().matches(shown)) {
            return Optional.empty();
        }
        if (isFromAnotherSite(headers)) {
            return Optional.of(Response.refusal(
                    403, "A page of another site may not call this service.", "Open the console itself."));
        }
        // A site can point a name of its own at 127.0.0.1, and its page would then count as ours.
        boolean local = settings.isLoopback()
                && exchange.getRemoteAddress().getAddress().isLoopbackAddress()
                && Hosts.isLoopback(header(headers, "Host").replaceFirst(":\\d+$", ""));
        if (local && !changes) {
            return Optional.empty();
        }
        return Optional.of(
                token == null
                        ? Response.refusal(
                                403, "The settings have no token, so this is not allowed.", "Set console.token.")
                        : Response.refusal(
                                401, "The token is missing or wrong.", "Send the header Authorization: Bearer TOKEN."));
    }

    private static boolean isFromAnotherSite(Headers headers) {
        String origin = header(headers, "Origin");
        String site = header(headers, "Sec-Fetch-Site");
        return site.isEmpty()
                ? !origin.isEmpty()
                        && !StringUtils.substringAfter(origin, "://").equals(header(headers, "Host"))
                : site.endsWith("-site");
    }

    private static String header(Headers headers, String name) {
        return requireNonNullElse(headers.getFirst(name), "");
    }
}
