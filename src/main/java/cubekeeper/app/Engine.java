package cubekeeper.app;

import static java.util.Objects.requireNonNull;

import cubekeeper.olap.Xmla;
import cubekeeper.run.Preview;
import cubekeeper.run.Progress;
import cubekeeper.run.RunRequest;
import cubekeeper.run.RunResult;
import cubekeeper.run.Runner;
import org.apache.camel.CamelContext;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.main.BaseMainSupport;
import org.apache.camel.main.Main;
import org.apache.camel.main.MainListenerSupport;
import org.jspecify.annotations.Nullable;

/** The routes, running. */
public final class Engine implements AutoCloseable {
    private final Wiring wiring;
    private final Main main = new Main();
    private @Nullable ProducerTemplate producer;

    public Engine(Settings settings, Progress progress) {
        wiring = new Wiring(settings);
        main.configure()
                .withName("cubekeeper")
                .withRoutesIncludePattern(wiring.routes())
                .withJmxEnabled(false)
                .withStreamCachingEnabled(false)
                .withAutoConfigurationEnvironmentVariablesEnabled(false)
                .withAutoConfigurationSystemPropertiesEnabled(false);
        main.setDefaultPropertyPlaceholderLocation("false");
        main.addMainListener(new MainListenerSupport() {
            @Override
            public void beforeConfigure(BaseMainSupport starting) {
                producer = camel().createProducerTemplate();
                wiring.wire(camel(), producer, progress);
            }
        });
        main.start();
    }

    public RunResult run(RunRequest request) {
        return new Runner(producer()).run(request);
    }

    public Preview preview(RunRequest request) {
        return new Runner(producer()).preview(request);
    }

    public CamelContext camel() {
        return requireNonNull(main.getCamelContext());
    }

    public Xmla xmla() {
        return new Xmla(producer());
    }

    @Override
    public void close() {
        try (wiring) {
            main.stop();
        }
    }

    private ProducerTemplate producer() {
        return requireNonNull(producer);
    }
}
