package cubekeeper.load;

import static java.util.stream.Collectors.joining;

import com.carrotsearch.hppc.LongObjectHashMap;
import cubekeeper.failure.ErrorCode;
import cubekeeper.failure.Failure;
import cubekeeper.failure.Wording;
import cubekeeper.source.Casts;
import cubekeeper.source.QuerySource;
import cubekeeper.source.Reading;
import cubekeeper.source.Source;
import cubekeeper.source.Unfit;
import cubekeeper.warehouse.Warehouse;
import cubekeeper.warehouse.table.TableColumn;
import cubekeeper.warehouse.table.ValueType;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/**
 * A dimension in memory. Each business key leads to one array, with a key, a start and an end for each of its rows: a
 * lookup's time goes on following pointers, so there are as few as can be.
 */
final class Members {
    /** The numbers of one row in such an array. */
    static final int WIDTH = 3;

    static final int FROM = 1;
    static final int TO = 2;

    private static final int BYTES_PER_MEMBER = 110;
    private static final int BYTES_PER_OBJECT = 64;

    private final DimensionUse dimension;
    private final KeyForm form;
    private final LongObjectHashMap<long[]> byNumber = new LongObjectHashMap<>();
    private final Map<Object, long[]> byOther = new HashMap<>();

    /** Keys that are not whole numbers. The arrays then hold positions in this list. */
    private final @Nullable List<Object> otherKeys;

    private long count;
    /** Not yet taken from the heap's share. */
    private long bytes;

    /** Fails as soon as it is clear that the members do not fit. */
    Members(Warehouse warehouse, DimensionUse dimension, ZoneId zone, HeapShare heap) {
        this.dimension = dimension;
        form = new KeyForm(warehouse, dimension, zone);
        otherKeys = dimension.key().type() instanceof ValueType.Whole ? null : new ArrayList<>();
        List<TableColumn> columns = Stream.of(List.of(dimension.key()), dimension.validity(), dimension.match())
                .flatMap(List::stream)
                .toList();
        String sql = columns.stream()
                .distinct()
                .map(column -> warehouse.dialect().quote(column.name()))
                .collect(joining(", ", "SELECT ", " FROM " + dimension.table().sql()));
        int[] match =
                IntStream.range(1 + dimension.validity().size(), columns.size()).toArray();
        new QuerySource(warehouse::borrow, sql, dimension.table().toString())
                .read(
                        columns.stream()
                                .map(column -> new Source.Wanted(column.name(), Reading.TEXT))
                                .toList(),
                        rows -> {
                            rows.values().forEach(row -> remember(row, match, zone));
                            requireRoom(heap);
                        });
    }

    KeyForm form() {
        return form;
    }

    long @Nullable [] rowsOf(Object businessKey) {
        return businessKey instanceof Long number ? byNumber.get(number) : byOther.get(businessKey);
    }

    /** The key of the row that starts at that position. */
    Object key(long[] rows, int at) {
        return otherKeys == null ? (Object) rows[at] : otherKeys.get((int) rows[at]);
    }

    void add(Object businessKey, Object key, long from, long to) {
        long number = otherKeys == null ? Casts.number(key).longValue() : otherKeys.size();
        if (otherKeys != null) {
            otherKeys.add(key);
        }
        Long whole = businessKey instanceof Long same ? same : KeyForm.numberIn(businessKey);
        if (whole != null) {
            byNumber.put(whole, ArrayUtils.addAll(byNumber.get(whole), number, from, to));
            bytes += BYTES_PER_MEMBER;
        }
        if (!(businessKey instanceof Long)) {
            byOther.put(businessKey, ArrayUtils.addAll(byOther.get(businessKey), number, from, to));
            bytes += BYTES_PER_MEMBER;
        }
        count++;
    }

    /** Such as "key 2 from 2016-06-01 to 2016-06-30; key 3 from 2016-06-30". */
    String describe(long[] rows) {
        return IntStream.iterate(0, at -> at < rows.length, at -> at + WIDTH)
                .boxed()
                .sorted(Comparator.comparingLong(at -> rows[at + FROM]))
                .limit(10)
                .map(at -> "key " + Casts.text(key(rows, at))
                        + (rows[at + FROM] == Ticks.ALWAYS ? "" : " from " + Ticks.show(rows[at + FROM]))
                        + (rows[at + TO] == Ticks.NEVER ? "" : " to " + Ticks.show(rows[at + TO])))
                .collect(joining("; "));
    }

    long count() {
        return count;
    }

    private void remember(@Nullable Object[] row, int[] match, ZoneId zone) {
        Object key = row[0];
        try {
            Object businessKey = form.of(row, match);
            long[] others = businessKey == null ? null : rowsOf(businessKey);
            boolean versioned = !dimension.validity().isEmpty();
            // Without versions, two rows are enough to show that a business key is ambiguous.
            if (key != null && businessKey != null && (versioned || others == null || others.length == WIDTH)) {
                add(
                        businessKey,
                        key,
                        versioned ? Ticks.ofBound(row[FROM], zone, Ticks.ALWAYS) : Ticks.ALWAYS,
                        versioned ? Ticks.ofBound(row[TO], zone, Ticks.NEVER) : Ticks.NEVER);
            }
        } catch (Unfit e) {
            throw new Failure(
                    ErrorCode.BAD_DIMENSION,
                    "The member " + Unfit.show(key) + " of " + dimension.table() + " has a value that " + e.getMessage()
                            + ".",
                    "Check the lookup's 'match' and 'valid'.");
        }
        bytes += match.length == 1 ? 0 : BYTES_PER_OBJECT * (long) match.length;
        for (Object value : row) {
            bytes += value instanceof String text ? BYTES_PER_OBJECT + 2L * text.length() : 0;
        }
    }

    private void requireRoom(HeapShare heap) {
        boolean fits = heap.take(bytes);
        bytes = 0;
        if (!fits) {
            throw new Failure(
                    ErrorCode.BAD_DIMENSION,
                    dimension.table() + " is too large for the heap of "
                            + (Runtime.getRuntime().maxMemory() >> 20) + " MB, which is full after "
                            + Wording.count(count, "member")
                            + (heap.isShared() ? " and those of the loads that run beside this one." : "."),
                    "Give Java more with JAVA_OPTS=-Xmx8g, or look up in a view of the members that are needed.");
        }
    }
}
