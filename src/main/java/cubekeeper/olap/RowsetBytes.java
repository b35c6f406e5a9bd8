package cubekeeper.olap;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** The row elements of a rowset, as UTF-8. The buffer is filled again after each request, and is never copied. */
public final class RowsetBytes {
    private byte[] bytes = new byte[1024];
    private int size;

    public void add(byte[] more, int length) {
        makeRoom(length);
        System.arraycopy(more, 0, bytes, size, length);
        size += length;
    }

    public void add(byte[] more) {
        add(more, more.length);
    }

    public void addNumber(long value) {
        if (value < 0) {
            add(Long.toString(value).getBytes(UTF_8));
            return;
        }
        int digits = 1;
        for (long rest = value / 10; rest > 0; rest /= 10) {
            digits++;
        }
        makeRoom(digits);
        size += digits;
        long rest = value;
        for (int at = size - 1; at >= size - digits; at--) {
            bytes[at] = (byte) ('0' + rest % 10);
            rest /= 10;
        }
    }

    /** Valid up to {@link #size}. */
    public byte[] array() {
        return bytes;
    }

    public int size() {
        return size;
    }

    public void clear() {
        size = 0;
    }

    private void makeRoom(int length) {
        if (size + length > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.max(size + length, bytes.length + bytes.length / 2));
        }
    }
}
