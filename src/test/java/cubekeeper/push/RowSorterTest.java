package cubekeeper.push;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import cubekeeper.olap.RowsetBytes;
import cubekeeper.olap.model.Input;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RowSorterTest {
    @ParameterizedTest
    @CsvSource({"1, BigInt, 100000000", "2, BigInt, 5000", "3, Double, 5000", "4, Currency, 300"})
    void anyNumbersComeOutInOrderHoweverLittleRoomThereIs(int seed, String type, long room) {
        Input.Field field = new Input.Field("a", type, 0, "");
        WireType wire = WireType.of(field).orElseThrow();
        SortKeys keys = new SortKeys(new Rowset.Column("c0", 0, wire, field, false, true));
        Random random = new Random(seed);
        List<Long> numbers = random.longs(1000, -100_000, 100_000)
                .map(each -> each >> random.nextInt(20))
                .boxed()
                .toList();
        List<Long> sorted = new ArrayList<>();

        try (RowSorter sorter = new RowSorter(room)) {
            for (long number : numbers) {
                RowsetBytes row = new RowsetBytes();
                row.addNumber(number);
                sorter.add(
                        keys.of(
                                number == 0
                                        ? null
                                        : wire.converter(ZoneOffset.UTC).apply(number)),
                        row);
            }
            sorter.drainTo(row -> sorted.add(Long.valueOf(new String(row, UTF_8))));
        }

        assertThat(sorted).isEqualTo(numbers.stream().sorted().toList());
    }
}
