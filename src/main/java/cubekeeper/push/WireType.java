package cubekeeper.push;

import cubekeeper.olap.model.Input;
import cubekeeper.period.DayRange;
import cubekeeper.source.Casts;
import cubekeeper.source.Converters;
import cubekeeper.source.Unfit;
import cubekeeper.warehouse.table.ValueType;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.StringUtils;

/** One of the cube's data types: what fits it, and what XML Schema calls it. */
record WireType(ValueType holds, String xsd) {
    static Optional<WireType> of(Input.Field field) {
        String name = "the cube's " + field.dataType();
        return Optional.ofNullable(
                switch (field.dataType()) {
                    case "TinyInt" -> whole(name, Byte.MIN_VALUE, Byte.MAX_VALUE, "byte");
                    case "SmallInt" -> whole(name, Short.MIN_VALUE, Short.MAX_VALUE, "short");
                    case "Integer" -> whole(name, Integer.MIN_VALUE, Integer.MAX_VALUE, "int");
                    case "BigInt" -> whole(name, Long.MIN_VALUE, Long.MAX_VALUE, "long");
                    case "UnsignedTinyInt" -> whole(name, 0, 0xFF, "unsignedByte");
                    case "UnsignedSmallInt" -> whole(name, 0, 0xFFFF, "unsignedShort");
                    case "UnsignedInt" -> whole(name, 0, 0xFFFF_FFFFL, "unsignedInt");
                    case "UnsignedBigInt" -> whole(name, 0, Long.MAX_VALUE, "unsignedLong");
                    case "Currency" -> new WireType(ValueType.Decimal.money(name, 4, Long.MAX_VALUE), "decimal");
                    case "Numeric" -> new WireType(new ValueType.AnyDecimal(name), "decimal");
                    case "Double" -> new WireType(new ValueType.Floating(name, Double.MAX_VALUE), "double");
                    case "Single" -> new WireType(new ValueType.Floating(name, Float.MAX_VALUE), "float");
                    case "Boolean" -> new WireType(new ValueType.Truth(name), "boolean");
                    case "Date" -> new WireType(new ValueType.Timestamp(name, oleDays(), nanos -> true), "dateTime");
                    case "WChar" -> text(name, field.size());
                    default -> null;
                });
    }

    /** The server trims a text on the right, so the padding of a char(n) does not count against its size. */
    UnaryOperator<Object> converter(ZoneId zone) {
        UnaryOperator<Object> fit = Converters.to(holds, zone);
        return holds instanceof ValueType.Text
                ? value -> fit.apply(requireXml(StringUtils.stripEnd(Casts.text(value), " ")))
                : fit;
    }

    private static String requireXml(String text) {
        for (int at = 0; at < text.length(); ) {
            int code = text.codePointAt(at);
            boolean control = code < ' ' && code != '\t' && code != '\n' && code != '\r';
            if (control || (code >= 0xD800 && code <= 0xDFFF) || code == 0xFFFE || code == 0xFFFF) {
                throw new Unfit(String.format(Locale.ROOT, "holds the character U+%04X, which XML cannot carry", code));
            }
            at += Character.charCount(code);
        }
        return text;
    }

    private static WireType whole(String name, long least, long most, String xsd) {
        return new WireType(new ValueType.Whole(name, least, most), xsd);
    }

    private static WireType text(String name, int size) {
        return new WireType(
                size > 0
                        ? new ValueType.Text(name + "(" + size + ")", size, null)
                        : new ValueType.Text(name, Integer.MAX_VALUE, null),
                "string");
    }

    private static DayRange oleDays() {
        return new DayRange(LocalDate.of(100, 1, 1), LocalDate.of(10_000, 1, 1));
    }
}
