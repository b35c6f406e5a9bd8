package cubekeeper.ops;

import static java.nio.charset.StandardCharsets.UTF_8;

import cubekeeper.app.AlertSettings;
import cubekeeper.config.Secret;
import jakarta.mail.Message;
import jakarta.mail.MessagingException;
import jakarta.mail.SendFailedException;
import jakarta.mail.Session;
import jakarta.mail.Transport;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.util.Arrays;
import java.util.Properties;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;

record MailChannel(AlertSettings.Mail settings, Consumer<String> log) implements Channel {
    @Override
    public String name() {
        return "mail";
    }

    @Override
    public void send(Alert alert) throws IOException {
        MimeMessage mail = new MimeMessage(Session.getInstance(properties()));
        Secret password = settings.password();
        try {
            mail.setFrom(settings.from());
            mail.setRecipients(Message.RecipientType.TO, String.join(",", settings.to()));
            mail.setSubject("Cubekeeper: " + StringUtils.normalizeSpace(alert.subject()), UTF_8.name());
            mail.setText(alert.message(), UTF_8.name());
            Transport.send(mail, settings.user(), password == null ? null : password.reveal());
        } catch (SendFailedException e) {
            if (ArrayUtils.isEmpty(e.getValidSentAddresses())) {
                throw new IOException(e);
            }
            log.accept("The mail server took an alert for " + Arrays.toString(e.getValidSentAddresses()) + " alone: "
                    + ExceptionUtils.getRootCauseMessage(e));
        } catch (MessagingException e) {
            throw new IOException(e);
        }
    }

    private Properties properties() {
        Properties properties = new Properties();
        BiConsumer<String, Object> set = (name, value) -> properties.put("mail.smtp." + name, value.toString());
        set.accept("host", settings.host());
        set.accept("port", settings.port());
        set.accept("ssl.enable", settings.security() == AlertSettings.Security.TLS);
        set.accept("starttls.enable", settings.security() == AlertSettings.Security.STARTTLS);
        set.accept("starttls.required", settings.security() == AlertSettings.Security.STARTTLS);
        set.accept("sendpartial", true);
        set.accept("ssl.checkserveridentity", true);
        set.accept("connectiontimeout", LONGEST_WAIT.toMillis());
        set.accept("timeout", LONGEST_WAIT.toMillis());
        return properties;
    }
}
