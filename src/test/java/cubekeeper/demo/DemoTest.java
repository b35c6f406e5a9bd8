package cubekeeper.demo;

import static org.assertj.core.api.Assertions.assertThat;

import cubekeeper.testing.Cli;
import cubekeeper.testing.Shared;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoTest {
    @Test
    void tellsItsStoryInAScreenful() {
        Cli demo = Cli.run("demo");

        assertThat(demo.exit()).as(demo.err()).isZero();
        assertThat(demo.out())
                .contains(
                        "load 12,000 rows (initial load)",
                        "aggregate 0 months",
                        "aggregate 1 month\n",
                        "A quiet night: 0 writing requests",
                        "process Internet_Sales_2011",
                        "merge Internet_Sales_2013")
                .containsPattern("February 2014 begins +12,002 +12,002 +12,763,509.9900 +12,763,509.9900")
                .hasLineCount(26);
    }

    @Test
    void runsOnTheRealData() {
        Cli demo = Cli.run("demo", "--data", Shared.path("data/adventure-works").toString());

        assertThat(demo.out()).containsPattern("First load +60,398 +60,398 +29,358,677.2207 +29,358,677.2207");
    }

    @Test
    void namesAMissingFile(@TempDir Path empty) {
        Cli demo = Cli.run("demo", "--data", empty.toString());

        assertThat(demo.exit()).isEqualTo(2);
        assertThat(demo.err()).contains("DimDate.csv.gz: there is no such file");
    }
}
