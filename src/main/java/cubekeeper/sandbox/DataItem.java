package cubekeeper.sandbox;

import java.math.BigDecimal;
import java.sql.Timestamp;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.HexFormat;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The source of a key or a measure, and how its values are read. The column is empty for a count of rows. */
record DataItem(String table, String column, boolean calculated, String dataType, String nullProcessing) {
    static DataItem of(Xml xml, View view) {
        String table = xml.text("Source/TableID");
        String id = xml.text("Source/ColumnID");
        Xml column = view.column(table, id).orElse(Xml.of("element"));
        return new DataItem(
                table,
                StringUtils.defaultIfEmpty(column.attribute("DbColumnName"), id),
                !column.attribute("ComputedColumnExpression").isEmpty(),
                xml.text("DataType"),
                xml.text("NullProcessing", "Automatic"));
    }

    static List<DataItem> keyOf(Xml attribute, View view) {
        return attribute.all("KeyColumns/KeyColumn").stream()
                .map(column -> of(column, view))
                .toList();
    }

    /** The form in which keys are compared. A server's default collation ignores letter case. */
    static String memberKey(List<String> parts) {
        return Named.fold(parts.size() == 1 ? parts.get(0) : String.join("\0", parts));
    }

    boolean isColumn() {
        return !column.isEmpty();
    }

    boolean isNumber() {
        return !dataType.equals("WChar") && !dataType.equals("Date");
    }

    /** Equal values give equal text whatever their SQL types. NULL is zero or blank. */
    String text(@Nullable Object value) {
        if (value == null) {
            return switch (dataType) {
                case "WChar" -> "";
                case "Date" -> "1899-12-30";
                default -> "0";
            };
        }
        if (value instanceof Number || value instanceof Boolean) {
            return value instanceof Integer
                    ? value.toString()
                    : number(value).stripTrailingZeros().toPlainString();
        }
        if (value instanceof Timestamp timestamp) {
            return text(timestamp.toLocalDateTime());
        }
        if (value instanceof LocalDateTime time) {
            return time.toLocalTime().equals(LocalTime.MIDNIGHT)
                    ? time.toLocalDate().toString()
                    : time.toString();
        }
        return value instanceof byte[] bytes
                ? HexFormat.of().formatHex(bytes)
                : value.toString().stripTrailing();
    }

    BigDecimal number(@Nullable Object value) {
        if (value == null) {
            return BigDecimal.ZERO;
        }
        if (value instanceof Boolean flag) {
            return flag ? BigDecimal.ONE : BigDecimal.ZERO;
        }
        try {
            return value instanceof BigDecimal exact ? exact : new BigDecimal(value.toString());
        } catch (NumberFormatException e) {
            throw Code.DATA_SOURCE.error("The value '" + value + "' in the column '" + column + "' is not a number.");
        }
    }
}
