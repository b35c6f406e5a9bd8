package cubekeeper.source;

import cubekeeper.failure.Cancellation;
import cubekeeper.failure.Failure;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads a source on a thread of its own, so that reading goes on while the writer waits for the warehouse. */
public final class ReadAhead {
    private static final int MOST_BYTES_WAITING = 16 * 1024 * 1024;
    private static final int BYTES_PER_VALUE = 40;

    /** Rows, or without any the end of the source, with the failure that ended it if one did. */
    private record Delivery(
            @Nullable Rows rows, int bytes, @Nullable Throwable failure) {}

    private final BlockingQueue<Delivery> waiting = new LinkedBlockingQueue<>();
    private final Semaphore room = new Semaphore(MOST_BYTES_WAITING);

    private ReadAhead() {}

    /** The receiver runs on the calling thread. A failure on either side ends both. */
    public static void read(Source source, List<Source.Wanted> columns, Consumer<Rows> receiver) {
        ReadAhead ahead = new ReadAhead();
        Cancellation cancellation = Cancellation.current();
        Thread reader = new Thread(
                () -> {
                    cancellation.within(() -> {
                        source.read(columns, ahead::put);
                        return ahead.waiting.add(new Delivery(null, 0, null));
                    });
                },
                "source");
        reader.setDaemon(true);
        reader.setUncaughtExceptionHandler((thread, failure) -> ahead.waiting.add(new Delivery(null, 0, failure)));
        try (Cancellation.Stretch ignored =
                cancellation.stoppedBy(() -> ahead.waiting.add(new Delivery(null, 0, new CancellationException())))) {
            reader.start();
            ahead.handOver(receiver);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("Interrupted while reading", e);
        } finally {
            reader.interrupt();
        }
    }

    private void handOver(Consumer<Rows> receiver) throws InterruptedException {
        Delivery next = waiting.take();
        while (next.rows() != null) {
            receiver.accept(next.rows());
            room.release(next.bytes());
            next = waiting.take();
        }
        if (next.failure() != null) {
            throw Failure.of(next.failure());
        }
    }

    private void put(Rows rows) {
        int bytes = (int) Math.min(MOST_BYTES_WAITING, bytesOf(rows));
        try {
            room.acquire(bytes);
        } catch (InterruptedException e) {
            throw new CancellationException("Nobody wants these rows any more");
        }
        waiting.add(new Delivery(rows, bytes, null));
    }

    private static long bytesOf(Rows rows) {
        long bytes = 0;
        for (@Nullable Object[] row : rows.values()) {
            bytes += (long) BYTES_PER_VALUE * row.length;
            for (Object value : row) {
                if (value instanceof String text) {
                    bytes += 2L * text.length();
                } else if (value instanceof byte[] content) {
                    bytes += content.length;
                }
            }
        }
        return bytes;
    }
}
