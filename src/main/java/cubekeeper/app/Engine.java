package cubekeeper.app;

import static java.util.Objects.requireNonNull;

import cubekeeper.olap.Xmla;
import cubekeeper.run.JournalListener;
import cubekeeper.run.Preview;
import cubekeeper.run.Progress;
import cubekeeper.run.RunRequest;
import cubekeeper.run.RunResult;
import cubekeeper.run.Runner;
import cubekeeper.warehouse.Warehouse;
import java.util.function.LongConsumer;
import org.apache.camel.CamelContext;
import org.apache.camel.ManagementMBeansLevel;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.main.BaseMainSupport;
import org.apache.camel.main.Main;
import org.apache.camel.main.MainListenerSupport;
import org.apache.camel.main.SimpleMainShutdownStrategy;
import org.jspecify.annotations.Nullable;

/** The routes, running. */
public final class Engine implements AutoCloseable {
    private final Wiring wiring;
    private final Main main = new Main();
    private @Nullable ProducerTemplate producer;

    public Engine(Settings settings, Progress progress) {
        this(settings, progress, JournalListener.NONE, false);
    }

    /** With Camel's own MBeans, which a single run would only be slowed by. */
    public static Engine managed(Settings settings, Progress progress, JournalListener listener) {
        return new Engine(settings, progress, listener, true);
    }

    private Engine(Settings settings, Progress progress, JournalListener listener, boolean managed) {
        wiring = new Wiring(settings);
        main.configure()
                .withName("cubekeeper")
                .withRoutesIncludePattern(wiring.routes())
                .withJmxEnabled(managed)
                .withJmxManagementMBeansLevel(ManagementMBeansLevel.RoutesOnly)
                .withStreamCachingEnabled(false)
                .withAutoConfigurationEnvironmentVariablesEnabled(false)
                .withAutoConfigurationSystemPropertiesEnabled(false);
        // The default adds a shutdown hook, which would stop the routes under a cancelled run, and is never let go.
        main.setShutdownStrategy(new SimpleMainShutdownStrategy());
        main.setDefaultPropertyPlaceholderLocation("false");
        main.addMainListener(new MainListenerSupport() {
            @Override
            public void beforeConfigure(BaseMainSupport starting) {
                producer = camel().createProducerTemplate();
                wiring.wire(camel(), producer, progress, listener);
            }
        });
        main.start();
    }

    public RunResult run(RunRequest request) {
        return new Runner(producer()).run(request);
    }

    public RunResult run(RunRequest request, LongConsumer admitted) {
        return new Runner(producer()).run(request, admitted);
    }

    public Warehouse warehouse() {
        return wiring.warehouse();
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
