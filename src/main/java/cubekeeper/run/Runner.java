package cubekeeper.run;

import static java.util.Objects.requireNonNull;

import cubekeeper.failure.Cancellation;
import cubekeeper.failure.Failure;
import java.util.function.LongConsumer;
import org.apache.camel.Exchange;
import org.apache.camel.ProducerTemplate;

/** Sends a request through the run route or the preview route. */
public final class Runner {
    static final String ADMITTED = "admitted";

    private final ProducerTemplate producer;

    public Runner(ProducerTemplate producer) {
        this.producer = producer;
    }

    /** Never throws. Cancelling the calling thread's work cancels the run, but not the other way round. */
    public RunResult run(RunRequest request) {
        return run(request, id -> {});
    }

    /** {@code admitted} is told the run's id as soon as it holds its job's lock. */
    public RunResult run(RunRequest request, LongConsumer admitted) {
        Cancellation own = new Cancellation();
        try (Cancellation.Stretch ignored = Cancellation.current().passOnTo(own)) {
            Exchange exchange = own.within(() -> producer.send("direct:run", each -> {
                each.getMessage().setBody(request);
                each.setProperty(ADMITTED, admitted);
            }));
            Run run = exchange.getProperty("run", Run.class);
            return run == null
                    ? RunResult.unstarted(request.job(), requireNonNull(exchange.getException()))
                    : run.result(exchange.getException());
        } catch (RuntimeException e) {
            return RunResult.unstarted(request.job(), e);
        }
    }

    public Preview preview(RunRequest request) {
        try {
            return requireNonNull(producer.requestBody("direct:preview", request, Preview.class));
        } catch (RuntimeException e) {
            throw Failure.of(e);
        }
    }
}
