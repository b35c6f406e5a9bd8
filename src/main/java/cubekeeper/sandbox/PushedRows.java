package cubekeeper.sandbox;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rowset that came with a Process command, and the out-of-line bindings that say which column feeds what. */
final class PushedRows implements FactReader.Columns {
    private static final Pattern WHOLE_NUMBER = Pattern.compile("xsd:(unsigned)?(?i:byte|short|int|long)");

    private final Xml command;
    private final Xml rowset;
    private final List<Xml> declared;

    PushedRows(Xml command, Xml parameters) {
        this.command = command;
        Xml source = command.require("DataSource");
        if (!parameter(parameters, source.require("EndOfData"))
                .content()
                .strip()
                .equals("true")) {
            throw XmlaError.notModelled("a rowset that goes on in a later request");
        }
        rowset = parameter(parameters, source.require("root"));
        if (!rowset.namespace().equals(Namespaces.ROWSET)) {
            throw XmlaError.misplaced(rowset, "Parameter");
        }
        declared = rowset.all("schema/complexType/sequence/element");
    }

    static boolean comeWith(Xml command) {
        return command.name().equals("Process")
                && command.find("DataSource")
                        .filter(source -> source.type().equals("PushedDataSource"))
                        .isPresent();
    }

    @Override
    public DataItem of(Measure measure) {
        Xml binding = binding(measure.name(), each -> each.text("MeasureID").equalsIgnoreCase(measure.id()));
        DataItem item = bound(measure.source(), binding.require("Source"));
        boolean alsoAKey = command.all("Bindings/Binding/KeyColumns/KeyColumn/Source").stream()
                .anyMatch(key -> key.text("ColumnID").equals(item.column()));
        if (alsoAKey && measure.aggregation() == Measure.Aggregation.DISTINCT_COUNT) {
            throw Code.REFUSED.error("The distinct count '" + measure.name() + "' needs a column of its own.");
        }
        return item;
    }

    @Override
    public List<DataItem> of(MeasureGroup.Join join) {
        List<Xml> keys = binding(
                        join.attribute().name(),
                        each -> each.text("CubeDimensionID").equalsIgnoreCase(join.cubeDimensionId())
                                && each.text("AttributeID")
                                        .equalsIgnoreCase(join.attribute().id()))
                .all("KeyColumns/KeyColumn/Source");
        if (keys.size() != join.columns().size()) {
            throw Code.REFUSED.error("The binding of '" + join.attribute().name() + "' must give all its key columns.");
        }
        return IntStream.range(0, keys.size())
                .mapToObj(part -> bound(join.columns().get(part), keys.get(part)))
                .toList();
    }

    Rows rows(Run run) {
        Iterator<Xml> rest = rowset.all("row").iterator();
        List<String> names =
                declared.stream().map(column -> column.attribute("name")).toList();
        Map<String, String> values = new HashMap<>();
        return new Rows(names, run, new Rows.Cursor() {
            @Override
            public boolean next() {
                values.clear();
                if (!rest.hasNext()) {
                    return false;
                }
                rest.next().children().forEach(cell -> values.put(cell.name(), cell.content()));
                return true;
            }

            @Override
            public @Nullable Object value(int index) {
                String text = values.get(names.get(index));
                return text == null ? null : typed(text, declared.get(index).attribute("type"));
            }
        });
    }

    private static Object typed(String text, String type) {
        try {
            if (WHOLE_NUMBER.matcher(type).matches()) {
                return Long.valueOf(text);
            }
            return switch (type) {
                case "xsd:decimal", "xsd:double", "xsd:float" -> new BigDecimal(text);
                case "xsd:dateTime" -> LocalDateTime.parse(text);
                case "xsd:boolean" -> text.equals("true") || text.equals("1");
                default -> text;
            };
        } catch (NumberFormatException | DateTimeException e) {
            throw Code.PARSE.error("'" + text + "' is not a valid " + type + ".");
        }
    }

    private Xml binding(String name, Predicate<Xml> test) {
        return command.all("Bindings/Binding").stream()
                .filter(test)
                .findFirst()
                .orElseThrow(() -> Code.REFUSED.error("The pushed rows have no binding for '" + name + "'."));
    }

    private static DataItem bound(DataItem item, Xml source) {
        return new DataItem("", source.text("ColumnID"), false, item.dataType(), item.nullProcessing());
    }

    private static Xml parameter(Xml parameters, Xml reference) {
        String name = reference.attribute("Parameter");
        return parameters.all("Parameter").stream()
                .filter(parameter -> parameter.text("Name").equals(name))
                .findFirst()
                .orElseThrow(() -> Code.PARSE.error("The request has no parameter '" + name + "'."))
                .require("Value");
    }
}
