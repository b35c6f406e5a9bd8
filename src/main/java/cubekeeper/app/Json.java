package cubekeeper.app;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import cubekeeper.run.Status;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZonedDateTime;

/** Results as JSON: times and days in ISO 8601. */
public final class Json {
    private static final ObjectMapper MAPPER = new ObjectMapper()
            .registerModule(new SimpleModule()
                    .addSerializer(Instant.class, ToStringSerializer.instance)
                    .addSerializer(ZonedDateTime.class, ToStringSerializer.instance)
                    .addSerializer(LocalDate.class, ToStringSerializer.instance)
                    .addSerializer(Status.class, ToStringSerializer.instance));

    private Json() {}

    public static String write(Object result) {
        return MAPPER.valueToTree(result).toPrettyString();
    }
}
