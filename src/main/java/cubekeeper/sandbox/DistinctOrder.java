package cubekeeper.sandbox;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Checks that the values of a distinct count come in order. Of texts it judges only letters and digits. */
final class DistinctOrder {
    private @Nullable BigDecimal lastNumber;
    private String lastText = "";

    void check(DataItem item, @Nullable Object value) {
        if (value == null && item.nullProcessing().equals("Preserve")) {
            return;
        }
        boolean sorted;
        if (item.isNumber()) {
            BigDecimal number = item.number(value);
            sorted = lastNumber == null || lastNumber.compareTo(number) <= 0;
            lastNumber = number;
        } else {
            String text = Named.fold(item.text(value));
            boolean judged = item.dataType().equals("Date") || text.matches("[a-z0-9 ]*");
            sorted = !judged || lastText.compareTo(text) <= 0;
            lastText = judged ? text : lastText;
        }
        if (!sorted) {
            throw Code.REFUSED.error(
                    "Errors in the OLAP storage engine: The sort order specified for distinct count records is incorrect.");
        }
    }
}
