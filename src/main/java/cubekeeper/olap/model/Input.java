package cubekeeper.olap.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What each row of a measure group must give: a measure's value, or the key of a dimension's granularity attribute.
 *
 * @param name the measure's, or Dimension.Attribute
 * @param cubeDimensionId null for a measure
 * @param id of the measure or the attribute
 * @param distinct whether it is a distinct count, which needs the rows in its order
 */
public record Input(String name, @Nullable String cubeDimensionId, String id, List<Field> fields, boolean distinct) {
    /**
     * One value, or one part of a key.
     *
     * @param column the one that the cube binds it to; empty for a count of rows
     * @param size the most characters; 0 or less for any number
     */
    public record Field(String column, String dataType, int size, String nullProcessing) {}
}
