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

    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(10);

    private final Instant started = Instant.now();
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

    Instant started() {
        return started;
    }

    /** A look that hangs finds nothing out, so the last good one must be recent. */
    boolean isReady() {
        return problem == null && sinceLastReady().compareTo(LONGEST_SILENCE) < 0;
    }

    Duration sinceLastReady() {
        return Duration.between(lastReady, Instant.now());
    }

    void requireReady() {
        Failure found = problem;
        if (found != null) {
            throw new Failure(ErrorCode.WAREHOUSE_UNREACHABLE, found.problem(), found.nextStep());
        }
        if (!isReady()) {
            throw new Failure(
                    ErrorCode.WAREHOUSE_UNREACHABLE, "The warehouse does not answer.", "Check that it is up.");
        }
    }

    @Nullable
    String settingsProblem() {
        return settingsProblem;
    }
}
