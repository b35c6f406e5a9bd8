package cubekeeper.ops;

import cubekeeper.app.Engine;
import cubekeeper.app.Settings;
import cubekeeper.run.History;
import cubekeeper.warehouse.Warehouse;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * The settings in force, each with the engine that was wired from them. A reload starts a new one, and the old one ends
 * with the last run that it began.
 */
final class Generations implements AutoCloseable {
    static final class Generation {
        private final Settings settings;
        private final Engine engine;
        private final AtomicInteger users = new AtomicInteger(1);

        private Generation(Settings settings, Engine engine) {
            this.settings = settings;
            this.engine = engine;
        }

        Settings settings() {
            return settings;
        }

        Engine engine() {
            return engine;
        }

        Warehouse warehouse() {
            return engine.warehouse();
        }

        History history() {
            return new History(warehouse());
        }

        private void release() {
            if (users.decrementAndGet() == 0) {
                engine.close();
            }
        }
    }

    private Generation current;
    private boolean closed;

    Generations(Settings settings, Engine engine) {
        current = new Generation(settings, engine);
    }

    synchronized Settings settings() {
        return current.settings();
    }

    <T> T with(Function<Generation, T> work) {
        Generation leased;
        synchronized (this) {
            if (closed) {
                throw Running.stopped();
            }
            leased = current;
            leased.users.incrementAndGet();
        }
        try {
            return work.apply(leased);
        } finally {
            leased.release();
        }
    }

    void use(Consumer<Generation> work) {
        with(generation -> {
            work.accept(generation);
            return true;
        });
    }

    void replace(Settings settings, Engine engine) {
        Generation old;
        synchronized (this) {
            old = current;
            current = new Generation(settings, engine);
        }
        old.release();
    }

    @Override
    public void close() {
        Generation last;
        synchronized (this) {
            closed = true;
            last = current;
        }
        last.release();
    }
}
