package cubekeeper.processing;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import cubekeeper.failure.ErrorCode;
import cubekeeper.failure.Failure;
import cubekeeper.olap.model.Partition;
import cubekeeper.olap.model.PartitionRef;
import java.time.DateTimeException;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** What all of Cubekeeper's annotations share. Servers keep them for years, so every later release must read format 1. */
public final class Annotations {
    private static final int FORMAT = 1;
    private static final ObjectMapper JSON = new ObjectMapper();

    private Annotations() {}

    public static ObjectNode begin(PartitionRef partition, String kind) {
        return JsonNodeFactory.instance
                .objectNode()
                .put("format", FORMAT)
                .put("id", partition.id())
                .put("kind", kind);
    }

    /** Empty for a partition that is not ours: one without our annotation, or someone's copy of one of ours. */
    public static <T> Optional<T> read(Partition partition, Function<JsonNode, Optional<T>> reader) {
        if (partition.annotation() == null) {
            return Optional.empty();
        }
        try {
            JsonNode json = JSON.readTree(partition.annotation());
            if (Integer.parseInt(text(json, "format")) > FORMAT) {
                throw new Failure(
                        ErrorCode.NEWER_FORMAT,
                        "A newer Cubekeeper wrote the annotation of the partition '" + partition.name() + "'.",
                        "Upgrade Cubekeeper on this machine.");
            }
            return text(json, "id").equalsIgnoreCase(partition.ref().id()) ? reader.apply(json) : Optional.empty();
        } catch (JsonProcessingException | IllegalArgumentException | DateTimeException e) {
            throw new Failure(
                    ErrorCode.DAMAGED_ANNOTATION,
                    "The Cubekeeper annotation of the partition '" + partition.name() + "' cannot be read.",
                    "Run its cube job with --history-flag 3, which builds the partition again. If it is a pushed one,"
                            + " remove the annotation and push it in full.",
                    e);
        }
    }

    /** As {@code reading}, but a damaged annotation counts as none. */
    public static <T> Optional<T> ifIntact(Supplier<Optional<T>> reading) {
        try {
            return reading.get();
        } catch (Failure failure) {
            if (failure.code() != ErrorCode.DAMAGED_ANNOTATION) {
                throw failure;
            }
            return Optional.empty();
        }
    }

    public static String text(JsonNode json, String field) {
        return json.required(field).asText();
    }
}
