package cubekeeper.push;

import cubekeeper.failure.ErrorCode;
import cubekeeper.failure.Failure;
import cubekeeper.olap.RowsetBytes;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.lang3.function.Failable;

/** Sorts rows by their keys in bounded memory, by way of sorted temporary files that only this user can read. */
final class RowSorter implements AutoCloseable {
    private static final int BYTES_PER_ENTRY = 72;
    private static final int BUFFER = 64 * 1024;

    private static final class Entry implements Comparable<Entry> {
        private final byte[] key;
        private final byte[] row;
        /** The key's first bytes. They settle most comparisons without a pointer to follow. */
        private final long start;

        Entry(byte[] key, byte[] row) {
            start = ByteBuffer.wrap(key.length < Long.BYTES ? Arrays.copyOf(key, Long.BYTES) : key)
                    .getLong();
            this.key = key;
            this.row = row;
        }

        @Override
        public int compareTo(Entry other) {
            return start == other.start
                    ? Arrays.compareUnsigned(key, other.key)
                    : Long.compareUnsigned(start, other.start);
        }
    }

    private record Spill(FileChannel file, int count) {}

    /** The least entry of a sorted part that has not been handed on. */
    private record Head(Entry entry, Iterator<Entry> rest) {}

    private final long mostBytes;
    private final List<Entry> held = new ArrayList<>();
    private final List<Spill> spills = new ArrayList<>();
    private long heldBytes;

    RowSorter(long mostBytes) {
        this.mostBytes = mostBytes;
    }

    void add(byte[] key, RowsetBytes row) {
        held.add(new Entry(key, Arrays.copyOf(row.array(), row.size())));
        heldBytes += BYTES_PER_ENTRY + key.length + row.size();
        if (heldBytes > mostBytes) {
            spill();
        }
    }

    void drainTo(Consumer<byte[]> receiver) {
        Collections.sort(held);
        Queue<Head> heads = new PriorityQueue<>(Comparator.comparing(Head::entry));
        Stream.concat(Stream.of(held.iterator()), spills.stream().map(RowSorter::entriesOf))
                .forEach(part -> advance(part, heads));
        for (Head least = heads.poll(); least != null; least = heads.poll()) {
            receiver.accept(least.entry().row);
            advance(least.rest(), heads);
        }
    }

    @Override
    public void close() {
        spills.forEach(spill -> Failable.run(spill.file()::close));
    }

    private static void advance(Iterator<Entry> part, Queue<Head> heads) {
        if (part.hasNext()) {
            heads.add(new Head(part.next(), part));
        }
    }

    /** The system deletes such a file even if the process is killed. */
    private void spill() {
        Collections.sort(held);
        try {
            FileChannel file = FileChannel.open(
                    Files.createTempFile("cubekeeper-sort", null),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
            spills.add(new Spill(file, held.size()));
            DataOutputStream out =
                    new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(file), BUFFER));
            for (Entry entry : held) {
                out.writeLong((long) entry.key.length << Integer.SIZE | entry.row.length);
                out.write(entry.key);
                out.write(entry.row);
            }
            out.flush();
            file.position(0);
        } catch (IOException e) {
            throw failed(e);
        }
        held.clear();
        heldBytes = 0;
    }

    private static Iterator<Entry> entriesOf(Spill spill) {
        DataInputStream in =
                new DataInputStream(new BufferedInputStream(Channels.newInputStream(spill.file()), BUFFER));
        return Stream.generate(() -> next(in)).limit(spill.count()).iterator();
    }

    private static Entry next(DataInputStream in) {
        try {
            long lengths = in.readLong();
            return new Entry(in.readNBytes((int) (lengths >> Integer.SIZE)), in.readNBytes((int) lengths));
        } catch (IOException e) {
            throw failed(e);
        }
    }

    private static Failure failed(IOException cause) {
        return new Failure(
                ErrorCode.NO_ROOM,
                "Cannot sort the rows in " + System.getProperty("java.io.tmpdir") + ": " + cause,
                "Free some space there, or name another folder with JAVA_OPTS=-Djava.io.tmpdir=PATH.",
                cause);
    }
}
