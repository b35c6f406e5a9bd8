package cubekeeper.olap;

import cubekeeper.config.Checked;
import cubekeeper.config.Hosts;
import cubekeeper.config.Secret;
import cubekeeper.config.Setting;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

public record AnalysisServicesSettings(
        @Setting("The HTTP address of the server, such as https://olap/olap/msmdpump.dll.")
        String url,

        @Setting("The Windows account for Basic authentication, such as DOMAIN\\etl.") @Nullable
        String user,

        @Setting("Its password, best given as ${env:NAME} or ${file:path}.") @Nullable
        Secret password,

        @Setting(value = "The code page in which IIS reads Basic credentials.", otherwise = "windows-1252")
        Charset credentialsCharset,

        @Setting(value = "Lets the password go to another machine without TLS.", otherwise = "false")
        boolean allowPlainHttp,

        @Setting("A PKCS12 or JKS file of the certificates to trust, in place of Java's own.") @Nullable
        Path trustStore,

        @Setting("The trust store's password.") @Nullable Secret trustStorePassword,

        @Setting(value = "The longest wait for one batch, or for another run on the same database.", otherwise = "12h")
        Duration timeout,

        @Setting(value = "The longest wait for a reply to any other request.", otherwise = "10m")
        Duration readTimeout)
        implements Checked {

    @Override
    public void check(BiConsumer<String, String> mistake) {
        checkUrl(mistake);
        if ((user == null) != (password == null)) {
            mistake.accept(user == null ? "password" : "user", "user and password must be given together");
        }
        if (!credentialsCharset.canEncode() || !credentialsCharset.newEncoder().canEncode(credentials())) {
            mistake.accept(
                    "credentials-charset",
                    "the user or password cannot be written in " + credentialsCharset
                            + ". Name the ANSI code page of the IIS machine, such as windows-1251");
        }
    }

    /** As Basic authentication joins them; empty without a login. */
    String credentials() {
        return user == null || password == null ? "" : user + ":" + password.reveal();
    }

    private void checkUrl(BiConsumer<String, String> mistake) {
        URL address;
        try {
            address = new URI(url).toURL();
        } catch (URISyntaxException | MalformedURLException | IllegalArgumentException e) {
            address = null;
        }
        if (address == null
                || !address.getProtocol().matches("https?")
                || address.getHost().isEmpty()) {
            mistake.accept("url", "it must be the HTTP address of the pump, like https://HOST/olap/msmdpump.dll");
        } else if (address.getUserInfo() != null) {
            mistake.accept("url", "the login belongs in 'user' and 'password', not in the address");
        } else if (address.getProtocol().equals("http")
                && password != null
                && !allowPlainHttp
                && !Hosts.isLoopback(address.getHost())) {
            mistake.accept(
                    "url", "http would send the password readable by anyone. Use https, or set allow-plain-http: true");
        }
    }
}
