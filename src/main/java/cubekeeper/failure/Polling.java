package cubekeeper.failure;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** Waits for something that can only be asked about. */
public final class Polling {
    private Polling() {}

    /** Whether the condition came true in time. */
    public static boolean until(BooleanSupplier condition, Duration pause, Duration longest) {
        long start = System.nanoTime();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - start > longest.toNanos()) {
                return false;
            }
            sleep(pause);
        }
        return true;
    }

    /** A cancellation ends it at once. */
    public static void sleep(Duration pause) {
        CountDownLatch cancelled = new CountDownLatch(1);
        try (Cancellation.Stretch ignored = Cancellation.current().stoppedBy(cancelled::countDown)) {
            if (cancelled.await(pause.toMillis(), TimeUnit.MILLISECONDS)) {
                Cancellation.current().check();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("Interrupted while waiting", e);
        }
    }
}
