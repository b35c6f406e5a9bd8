package cubekeeper.push;

import static java.nio.charset.StandardCharsets.UTF_8;

import cubekeeper.change.Fingerprint;
import cubekeeper.olap.RowsetBytes;
import cubekeeper.source.Casts;
import cubekeeper.source.Rows;
import cubekeeper.source.Unfit;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.function.UnaryOperator;
import java.util.zip.CRC32C;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Writes a source's rows as XML, one at a time, and keeps count of what it has written. */
final class RowWriter {
    private static final byte[] ROW = "<row>".getBytes(UTF_8);
    private static final byte[] END_ROW = "</row>".getBytes(UTF_8);
    private static final String[] SPECIAL = {"&", "<", ">", "\r"};
    /** A parser would turn a bare carriage return into a line feed. */
    private static final String[] ESCAPED = {"&amp;", "&lt;", "&gt;", "&#13;"};

    private static final class Cell {
        private final Rowset.Column column;
        private final byte[] start;
        private final byte[] end;
        private final UnaryOperator<Object> converter;
        private final boolean nullIsUnknown;

        Cell(Rowset.Column column, ZoneId zone) {
            this.column = column;
            start = ("<" + column.name() + ">").getBytes(UTF_8);
            end = ("</" + column.name() + ">").getBytes(UTF_8);
            converter = column.type().converter(zone);
            nullIsUnknown = column.isKey() && column.field().nullProcessing().equals("UnknownMember");
        }
    }

    private final Rowset rowset;
    private final Cell[] cells;
    private final RowsetBytes xml = new RowsetBytes();
    private final CRC32C checksum = new CRC32C();
    private @Nullable Object counted;
    private long rows;
    private long checksums;
    private long withNullKey;

    RowWriter(Rowset rowset, ZoneId zone) {
        this.rowset = rowset;
        cells = rowset.columns().stream().map(column -> new Cell(column, zone)).toArray(Cell[]::new);
    }

    /** What it returns holds until the next call. A NULL is an element left out. */
    RowsetBytes write(Rows batch, int index) {
        @Nullable Object[] row = batch.values().get(index);
        boolean nullKey = false;
        counted = null;
        xml.clear();
        xml.add(ROW);
        for (Cell cell : cells) {
            Object value = cell.column.source() < 0 ? (Object) 1L : row[cell.column.source()];
            if (value == null) {
                nullKey |= cell.nullIsUnknown;
                continue;
            }
            try {
                write(cell, cell.converter.apply(value));
            } catch (Unfit e) {
                throw e.at(batch.place().apply(index), rowset.sourceOf(cell.column), value);
            }
        }
        xml.add(END_ROW);
        checksum.reset();
        checksum.update(xml.array(), 0, xml.size());
        checksums += checksum.getValue();
        rows++;
        withNullKey += nullKey ? 1 : 0;
        return xml;
    }

    /** The last row's value of the distinct count. */
    @Nullable
    Object counted() {
        return counted;
    }

    /** The same for the same rows in any order. */
    Fingerprint content() {
        return new Fingerprint(rows, checksums);
    }

    /** The rows that go to an unknown member for a NULL key, of which the server by default says nothing. */
    long withNullKey() {
        return withNullKey;
    }

    private void write(Cell cell, Object value) {
        if (cell.column.distinct()) {
            counted = value;
        }
        xml.add(cell.start);
        if (value instanceof Long whole) {
            xml.addNumber(whole);
        } else {
            xml.add(text(value).getBytes(UTF_8));
        }
        xml.add(cell.end);
    }

    private static String text(Object value) {
        if (value instanceof String text) {
            return StringUtils.replaceEach(text, SPECIAL, ESCAPED);
        }
        return value instanceof LocalDateTime time
                ? DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time)
                : Casts.text(value);
    }
}
