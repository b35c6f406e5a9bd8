package cubekeeper.run;

import cubekeeper.failure.Failure;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How a run or a step stands. */
public enum Status {
    RUNNING,
    SUCCEEDED,
    FAILED,
    CANCELLED,
    /** Its job was running already. */
    REFUSED,
    /** Its process died or was stopped. */
    INTERRUPTED;

    static Status after(@Nullable Failure failure) {
        if (failure == null) {
            return SUCCEEDED;
        }
        return switch (failure.code()) {
            case ALREADY_RUNNING -> REFUSED;
            case CANCELLED -> CANCELLED;
            case STOPPED -> INTERRUPTED;
            default -> FAILED;
        };
    }

    static Status parse(String text) {
        return valueOf(text.toUpperCase(Locale.ROOT));
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
