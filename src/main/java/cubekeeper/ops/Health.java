package cubekeeper.ops;

import cubekeeper.failure.ErrorCode;
import cubekeeper.failure.Failure;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Whether the service can work, as it last found out. */
final class Health {
    private final Failure starting =
            new Failure(ErrorCode.WAREHOUSE_UNREACHABLE, "The service is starting.", "Try again in a moment.");

    private volatile @Nullable Failure problem = starting;
    private volatile @Nullable String settingsProblem;
    private volatile Instant lastReady = Instant.now();

    /** Whether that is news. */
    boolean note(@Nullable Failure found) {
        Failure before = problem;
        problem = found;
        if (found == null) {
            lastReady = Instant.now();
        }
        return (found == null) != (before == null) || starting.equals(before);
    }

    /** Whether that is news. */
    boolean noteSettings(@Nullable String found) {
        boolean news = !Objects.equals(found, settingsProblem);
        settingsProblem = found;
        return news;
    }

    boolean isReady() {
        return problem == null;
    }

    Duration sinceLastReady() {
        return Duration.between(lastReady, Instant.now());
    }

    void requireReady() {
        Failure found = problem;
        if (found != null) {
            throw new Failure(ErrorCode.WAREHOUSE_UNREACHABLE, found.problem(), found.nextStep());
        }
    }

    @Nullable
    String settingsProblem() {
        return settingsProblem;
    }
}
