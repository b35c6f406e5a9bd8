package cubekeeper.failure;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Stops work from another thread, on the servers too. It is bound to the working thread, so that every statement and
 * every wait can be cancelled without being handed it.
 */
public final class Cancellation {
    /** Ends a stretch of work that could be stopped. */
    public interface Stretch extends AutoCloseable {
        @Override
        void close();
    }

    private static final ThreadLocal<Cancellation> CURRENT = ThreadLocal.withInitial(Cancellation::new);
    private static final Duration BETWEEN_REMINDERS = Duration.ofMillis(500);

    private final Set<Runnable> stoppers = ConcurrentHashMap.newKeySet();
    private final AtomicReference<@Nullable Failure> reason = new AtomicReference<>();
    private volatile boolean heeded;

    public static Cancellation current() {
        return CURRENT.get();
    }

    /** For records of what has happened, which must be written all the same. */
    public static <T> T shielded(Supplier<T> work) {
        return new Cancellation().within(work);
    }

    public static void shield(Runnable work) {
        shielded(() -> {
            work.run();
            return true;
        });
    }

    public <T> T within(Supplier<T> work) {
        Cancellation outer = current();
        CURRENT.set(this);
        try {
            return work.get();
        } finally {
            CURRENT.set(outer);
        }
    }

    /** Returns at once. The first reason stands. */
    public void cancel(Failure why) {
        if (reason.compareAndSet(null, why)) {
            Thread stopper = new Thread(this::stopAll, "cancel");
            stopper.setDaemon(true);
            stopper.start();
        }
    }

    public Stretch cancelAfter(Duration limit, Failure why) {
        CompletableFuture<Boolean> late =
                new CompletableFuture<Boolean>().completeOnTimeout(true, limit.toMillis(), TimeUnit.MILLISECONDS);
        CompletableFuture<Void> unused = late.thenRun(() -> cancel(why));
        return () -> late.cancel(false);
    }

    /** Throws the reason if it is cancelled already. {@code stopper} is called from another thread, maybe often. */
    public Stretch stoppedBy(Runnable stopper) {
        if (heeded) {
            return () -> {};
        }
        stoppers.add(stopper);
        if (isCancelled()) {
            stoppers.remove(stopper);
            check();
        }
        return () -> stoppers.remove(stopper);
    }

    /** Cancels the other one along with this one. */
    public Stretch passOnTo(Cancellation other) {
        return stoppedBy(() -> other.cancel(requireNonNull(reason.get())));
    }

    public boolean isCancelled() {
        return reason.get() != null;
    }

    public void check() {
        Failure why = reason.get();
        if (why != null && !heeded) {
            throw new Failure(why.code(), why.problem(), why.nextStep());
        }
    }

    /** The work has failed, so whatever follows only tidies up, and is left to do so. */
    public void markHeeded() {
        heeded = isCancelled();
    }

    /** What a cancelled statement or request fails with is only an effect. */
    public Failure explain(Throwable thrown) {
        Failure why = reason.get();
        return why == null ? Failure.of(thrown) : new Failure(why.code(), why.problem(), why.nextStep(), thrown);
    }

    /** Again and again, since a server ignores a cancellation that overtakes its command. */
    private void stopAll() {
        while (!stoppers.isEmpty()) {
            for (Runnable stopper : stoppers) {
                try {
                    stopper.run();
                } catch (RuntimeException e) {
                    LoggerFactory.getLogger(Cancellation.class).info("The cancellation did not get through", e);
                }
            }
            Polling.sleep(BETWEEN_REMINDERS);
        }
    }
}
