package cubekeeper.run;

import cubekeeper.failure.Failure;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.function.Failable;
import org.slf4j.LoggerFactory;

/**
 * Looks after a run in the middle of a long step too: it stops one that has lost its locks or was cancelled from another
 * machine, and journals how far its rows have come.
 */
final class Heartbeat {
    private static final Duration BETWEEN_BEATS = Duration.ofSeconds(2);

    private final CountDownLatch ended = new CountDownLatch(1);

    void start(Run run, Journal journal) {
        Thread thread = new Thread(
                () -> Failable.run(() -> {
                    while (!ended.await(BETWEEN_BEATS.toMillis(), TimeUnit.MILLISECONDS)) {
                        beat(run, journal);
                    }
                }),
                "heartbeat of run " + run.id());
        thread.setDaemon(true);
        thread.start();
    }

    void stop() {
        ended.countDown();
    }

    private void beat(Run run, Journal journal) {
        run.locks().lossIfIdle().filter(lost -> ended.getCount() > 0).ifPresent(run.cancellation()::cancel);
        if (run.cancellation().isCancelled()) {
            return;
        }
        try {
            journal.cancelledBy(run).ifPresent(by -> run.cancellation().cancel(Failure.cancelled("through " + by)));
            run.counting().ifPresent(step -> journal.noteProgress(run, step));
        } catch (Failure unreachable) {
            LoggerFactory.getLogger(Heartbeat.class).info("The journal cannot be reached", unreachable);
        }
    }
}
