package cubekeeper.push;

import cubekeeper.failure.ErrorCode;
import cubekeeper.failure.Failure;
import cubekeeper.failure.Names;
import cubekeeper.failure.Wording;
import cubekeeper.olap.PushCommand;
import cubekeeper.olap.model.Input;
import cubekeeper.source.Converters;
import cubekeeper.source.Source;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Finds the source's column for every field of a measure group's inputs, or lists all that is wrong. */
final class Mapper {
    private final List<Input> inputs;
    private final Map<String, List<String>> mappings;
    private final List<String> faults = new ArrayList<>();
    private final Set<String> usedMappings = new HashSet<>();
    private final List<Source.Wanted> wanted = new ArrayList<>();
    private final List<Rowset.Column> columns = new ArrayList<>();

    Mapper(List<Input> inputs, Map<String, List<String>> mappings) {
        this.inputs = inputs;
        this.mappings = mappings;
    }

    /** The names that it will look for, by which a file's header is known. */
    List<String> expectedColumns() {
        return new Mapper(inputs, mappings).allNames();
    }

    Rowset map(List<String> sourceColumns) {
        List<PushCommand.Binding> bindings = new ArrayList<>();
        for (Input input : inputs) {
            List<String> names = namesFor(input);
            List<String> bound = new ArrayList<>();
            for (int part = 0; part < names.size(); part++) {
                bound.add(bind(input, part, names.get(part), sourceColumns));
            }
            bindings.add(new PushCommand.Binding(input, bound));
        }
        List<String> known = inputs.stream().map(Input::name).toList();
        mappings.keySet().stream()
                .filter(name -> !usedMappings.contains(name))
                .forEach(name -> faults.add(
                        "The mapping '" + name + "' is given twice, or names no measure or granularity attribute. "
                                + Names.alternatives(name, known)));
        if (!faults.isEmpty()) {
            throw new Failure(
                    ErrorCode.BAD_MAPPING,
                    String.join("\n  ", faults) + "\n  The source has: " + Names.list(sourceColumns) + ".",
                    "Add each to the source, or name its column under 'mappings'. Nothing was sent.");
        }
        return new Rowset(List.copyOf(wanted), List.copyOf(columns), bindings);
    }

    private List<String> allNames() {
        return inputs.stream()
                .flatMap(input -> namesFor(input).stream())
                .filter(name -> !name.isEmpty())
                .distinct()
                .toList();
    }

    /** A part of a key may also be mapped by itself, as SSIS spells it: Dimension.Attribute.Key(0). */
    private List<String> namesFor(Input input) {
        List<String> names =
                new ArrayList<>(input.fields().stream().map(Input.Field::column).toList());
        Optional<List<String>> whole = mapping(input.name(), names.size());
        if (whole.isPresent()) {
            return whole.get();
        }
        for (int part = 0; part < names.size(); part++) {
            Optional<List<String>> one = mapping(partName(input, part), 1);
            names.set(part, one.isPresent() ? one.get().get(0) : names.get(part));
        }
        return names;
    }

    private Optional<List<String>> mapping(String name, int size) {
        Optional<String> key = Names.find(name, mappings.keySet(), each -> each);
        key.ifPresent(usedMappings::add);
        Optional<List<String>> given = key.map(mappings::get);
        given.filter(names -> names.size() != size)
                .ifPresent(names -> faults.add(
                        "'" + name + "' takes " + Wording.count(size, "column") + ", not " + names.size() + "."));
        return given.filter(names -> names.size() == size);
    }

    private String bind(Input input, int part, String typed, List<String> sourceColumns) {
        Input.Field field = input.fields().get(part);
        String what = "'" + (input.fields().size() == 1 ? input.name() : partName(input, part)) + "'";
        Optional<WireType> type = WireType.of(field);
        Optional<String> name = Names.find(typed, sourceColumns, each -> each);
        if (type.isEmpty()) {
            faults.add(what + " is of the type '" + field.dataType() + "', which cannot be pushed.");
        } else if (typed.isEmpty()) {
            return column(-1, type.get(), input, field);
        } else if (name.isEmpty()) {
            faults.add(what + " has no column: the source lacks '" + typed + "'.");
        } else if (Collections.frequency(sourceColumns, name.get()) > 1) {
            faults.add(what + " has two columns named '" + typed + "'.");
        } else {
            Source.Wanted read = new Source.Wanted(
                    name.get(), Converters.readingFor(type.get().holds()));
            if (!wanted.contains(read)) {
                wanted.add(read);
            }
            return column(wanted.indexOf(read), type.get(), input, field);
        }
        return "";
    }

    /** Each field has a column of its own, since the server takes none for both a key and a distinct count. */
    private String column(int source, WireType type, Input input, Input.Field field) {
        String name = "c" + columns.size();
        columns.add(new Rowset.Column(name, source, type, field, input.cubeDimensionId() != null, input.distinct()));
        return name;
    }

    private static String partName(Input input, int part) {
        return input.name() + ".Key(" + part + ")";
    }
}
