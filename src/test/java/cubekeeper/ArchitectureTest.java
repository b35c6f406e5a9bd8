package cubekeeper;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.dependencies.SlicesRuleDefinition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    /** A package may use those of its own line and below. */
    private static final List<String> LAYERS = List.of(
            "cli",
            "demo",
            "ops",
            "app",
            "cube push load aggregate pipeline task",
            "processing",
            "source change",
            "run",
            "warehouse olap",
            "period config failure");

    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("cubekeeper");

    @Test
    void arrowsPointDown() {
        for (int layer = 1; layer < LAYERS.size(); layer++) {
            noClasses()
                    .that()
                    .resideInAnyPackage(packages(LAYERS.subList(layer, layer + 1)))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(packages(LAYERS.subList(0, layer)))
                    .check(CLASSES);
        }
        SlicesRuleDefinition.slices()
                .matching("cubekeeper.(*)..")
                .should()
                .beFreeOfCycles()
                .check(CLASSES);
        noClasses()
                .should()
                .resideOutsideOfPackages(packages(List.of(String.join(" ", LAYERS), "sandbox")))
                .check(CLASSES);
    }

    @Test
    void jobTypesDoNotKnowEachOther() {
        SlicesRuleDefinition.slices()
                .matching("cubekeeper.(cube|push|load|aggregate|pipeline|task)..")
                .should()
                .notDependOnEachOther()
                .check(CLASSES);
    }

    @Test
    void theSandboxStandsApart() {
        noClasses()
                .that()
                .resideInAPackage("cubekeeper.sandbox..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packages(LAYERS))
                .check(CLASSES);
        noClasses()
                .that()
                .resideInAnyPackage(packages(LAYERS.subList(2, LAYERS.size())))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("cubekeeper.sandbox..", "io.zonky..")
                .check(CLASSES);
    }

    @Test
    void plannersArePlainJava() {
        noClasses()
                .that()
                .resideInAnyPackage("cubekeeper.cube.plan", "cubekeeper.olap.model", "cubekeeper.period")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.apache.camel..", "java.sql..", "org.apache.hc..", "cubekeeper.olap")
                .check(CLASSES);
    }

    @Test
    void noRouteCanSwallowAFailure() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("routes"))) {
            for (Path file : files.toList()) {
                String routes = Files.readString(file);
                assertThat(routes)
                        .as("%s", file)
                        .doesNotContain("aggregate:", "seda:", "wireTap", "handled", "continued");
                assertThat(StringUtils.countMatches(routes, "stopOnException: true"))
                        .as("%s", file)
                        .isEqualTo(StringUtils.countMatches(routes, "- split:"));
            }
        }
    }

    private static String[] packages(List<String> layers) {
        return layers.stream()
                .flatMap(layer -> Stream.of(StringUtils.split(layer)))
                .map(name -> "cubekeeper." + name + "..")
                .toArray(String[]::new);
    }
}
