package cubekeeper.sandbox;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

final class MeasureGroup implements Named {
    /** How fact rows join a dimension: by these fact columns, to the keys of this attribute. */
    record Join(String cubeDimensionId, Dimension dimension, Dimension.Attribute attribute, List<DataItem> columns) {}

    private static final Set<String> JOINED_BY_KEY =
            Set.of("RegularMeasureGroupDimension", "DegenerateMeasureGroupDimension");

    private final Xml xml;
    private final List<Measure> measures;
    private final Set<Dimension> dimensions = new LinkedHashSet<>();
    private final List<Join> joins = new ArrayList<>();

    MeasureGroup(Xml xml, Function<String, Dimension> byCubeDimensionId, View view) {
        this.xml = xml;
        measures = xml.all("Measures/Measure").stream()
                .map(measure -> Measure.of(measure, view))
                .toList();
        for (Xml usage : xml.all("Dimensions/Dimension")) {
            Dimension dimension = byCubeDimensionId.apply(usage.text("CubeDimensionID"));
            dimensions.add(dimension);
            for (Xml attribute : usage.all("Attributes/Attribute")) {
                if (JOINED_BY_KEY.contains(usage.type())
                        && attribute.text("Type").equals("Granularity")) {
                    joins.add(join(usage.text("CubeDimensionID"), dimension, attribute, view));
                }
            }
        }
    }

    private static Join join(String role, Dimension dimension, Xml granularity, View view) {
        Dimension.Attribute attribute = dimension.attribute(granularity.text("AttributeID"));
        List<DataItem> columns = DataItem.keyOf(granularity, view);
        boolean inherited = columns.stream().noneMatch(DataItem::isColumn);
        return new Join(role, dimension, attribute, inherited ? attribute.key() : columns);
    }

    @Override
    public Xml xml() {
        return xml;
    }

    List<Measure> measures() {
        return measures;
    }

    Set<Dimension> dimensions() {
        return dimensions;
    }

    List<Join> joins() {
        return joins;
    }
}
