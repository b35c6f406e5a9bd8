package cubekeeper.push;

import cubekeeper.source.Casts;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.text.Collator;
import java.text.ParseException;
import java.text.RuleBasedCollator;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Turns a distinct count's values into bytes that sort as the server expects the values to come. */
final class SortKeys {
    private static final LocalDateTime DAY_ZERO = LocalDate.of(1899, 12, 30).atStartOfDay();

    private final Rowset.Column column;
    private final @Nullable Collator texts;

    SortKeys(Rowset.Column column) {
        this.column = column;
        texts = column.type().xsd().equals("string") ? likeWindows() : null;
    }

    /** Unless NULL is preserved, the server reads it as zero or blank. */
    byte[] of(@Nullable Object value) {
        if (value == null) {
            return texts != null || column.field().nullProcessing().equals("Preserve") ? new byte[0] : ordered(0);
        }
        if (texts != null) {
            return texts.getCollationKey(((String) value).toLowerCase(Locale.ROOT))
                    .toByteArray();
        }
        if (value instanceof LocalDateTime time) {
            return ordered(ChronoUnit.MILLIS.between(DAY_ZERO, time));
        }
        if (value instanceof Long whole) {
            return ordered(whole);
        }
        if (column.field().dataType().equals("Currency")) {
            return ordered(((BigDecimal) value).unscaledValue().longValue());
        }
        long bits = Double.doubleToLongBits(Casts.number(value).doubleValue());
        return ordered(bits < 0 ? bits ^ Long.MAX_VALUE : bits);
    }

    private static byte[] ordered(long number) {
        return ByteBuffer.allocate(Long.BYTES).putLong(number ^ Long.MIN_VALUE).array();
    }

    /** Latin1_General, the server's default, ignores case but not accents, and sorts a space before all else. */
    private static Collator likeWindows() {
        String rules = ((RuleBasedCollator) Collator.getInstance(Locale.ROOT)).getRules();
        try {
            Collator collator = new RuleBasedCollator(rules.replace("<'_'", "<' '<'_'"));
            collator.setStrength(Collator.SECONDARY);
            return collator;
        } catch (ParseException e) {
            throw new IllegalStateException(e);
        }
    }
}
