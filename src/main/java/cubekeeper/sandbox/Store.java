package cubekeeper.sandbox;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/** Holds the committed state. Readers never wait, and writers take turns. */
final class Store {
    /** One writer's turn, which may last for several requests. Closing it drops what it has not committed. */
    final class Turn implements AutoCloseable {
        private final State working = committed.copy();
        private final AtomicBoolean over = new AtomicBoolean();

        State state() {
            return working;
        }

        void commit(Run run) {
            run.checkpoint();
            committed = working;
            observers.forEach(Runnable::run);
        }

        @Override
        public void close() {
            if (!over.getAndSet(true)) {
                writer.release();
            }
        }
    }

    private final Semaphore writer = new Semaphore(1, true);
    private final List<Runnable> observers = new CopyOnWriteArrayList<>();
    private volatile State committed;

    Store(State initial) {
        committed = initial;
    }

    State committed() {
        return committed;
    }

    void afterEachCommit(Runnable observer) {
        observers.add(observer);
    }

    Turn awaitTurn(Run run) {
        run.waitFor(millis -> writer.tryAcquire(millis, TimeUnit.MILLISECONDS));
        return new Turn();
    }
}
