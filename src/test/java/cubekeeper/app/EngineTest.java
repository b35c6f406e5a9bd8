package cubekeeper.app;

import static org.assertj.core.api.Assertions.assertThat;

import cubekeeper.run.JournalListener;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EngineTest {
    /** The service makes one for each reload. */
    @Test
    void aClosedEngineIsLetGo(@TempDir Path folder) throws IOException {
        Settings settings = Settings.read(
                Files.writeString(
                        folder.resolve("a.yaml"), "warehouse: {url: 'jdbc:postgresql://127.0.0.1/never-used'}"),
                Map.of());
        WeakReference<Engine> first = startAndClose(settings);
        startAndClose(settings);

        ManagementFactory.getMemoryMXBean().gc();

        assertThat(first.get()).isNull();
    }

    private static WeakReference<Engine> startAndClose(Settings settings) {
        try (Engine engine = Engine.managed(settings, line -> {}, JournalListener.NONE)) {
            return new WeakReference<>(engine);
        }
    }
}
