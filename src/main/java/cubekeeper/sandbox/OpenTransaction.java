package cubekeeper.sandbox;

import static java.util.Objects.requireNonNullElseGet;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A session's explicit transaction. Any failure rolls all of it back, and what follows then commits by itself. */
final class OpenTransaction {
    private final AtomicInteger depth = new AtomicInteger();
    private final AtomicReference<Store.@Nullable Turn> turn = new AtomicReference<>();

    void begin() {
        depth.incrementAndGet();
    }

    boolean isOpen() {
        return depth.get() > 0;
    }

    /** Commits the changes at once unless a transaction is open. */
    void write(Store store, Run run, Consumer<State> changes) {
        boolean done = false;
        try {
            Store.Turn own = requireNonNullElseGet(turn.get(), () -> store.awaitTurn(run));
            turn.set(own);
            changes.accept(own.state());
            if (depth.get() == 0) {
                own.commit(run);
            } else {
                run.checkpoint();
            }
            done = depth.get() > 0;
        } finally {
            if (!done) {
                rollBack();
            }
        }
    }

    /** Within {@link #write}, which then commits if this was the outermost. */
    void end() {
        if (depth.getAndDecrement() <= 0) {
            throw Code.REFUSED.error("Transaction errors: There is no active transaction on this session.");
        }
    }

    void rollBack() {
        depth.set(0);
        Store.Turn own = turn.getAndSet(null);
        if (own != null) {
            own.close();
        }
    }
}
