package cubekeeper.load;

import java.util.concurrent.atomic.AtomicLong;

/** One load's part of the heap that is set aside for dimensions. Loads side by side draw on the same. */
final class HeapShare implements AutoCloseable {
    /** The rest is for rows on their way, and for the collector to work in. */
    private static final long MOST_BYTES = (long) (Runtime.getRuntime().maxMemory() * 0.55);

    private static final AtomicLong TAKEN = new AtomicLong();

    private long own;

    /** Whether all loads together still fit. */
    boolean take(long bytes) {
        own += bytes;
        return TAKEN.addAndGet(bytes) <= MOST_BYTES;
    }

    boolean isShared() {
        return TAKEN.get() > own;
    }

    @Override
    public void close() {
        TAKEN.addAndGet(-own);
        own = 0;
    }
}
