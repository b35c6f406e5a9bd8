package cubekeeper.run;

import cubekeeper.failure.Cancellation;
import cubekeeper.failure.Failure;
import cubekeeper.failure.Wording;
import java.util.Optional;
import org.apache.camel.AsyncCallback;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.NamedNode;
import org.apache.camel.Processor;
import org.apache.camel.model.StepDefinition;
import org.apache.camel.spi.InterceptStrategy;
import org.apache.camel.support.processor.DelegateAsyncProcessor;
import org.jspecify.annotations.Nullable;

/** Wraps each {@code step} of the routes: stops a cancelled or lockless run, journals the step, shows progress. */
public final class StepInterceptor implements InterceptStrategy {
    private static final String STEP = "step";

    private final Journal journal;
    private final Progress progress;

    public StepInterceptor(Journal journal, Progress progress) {
        this.journal = journal;
        this.progress = progress;
    }

    @Override
    public Processor wrapProcessorInInterceptors(
            CamelContext context, NamedNode definition, Processor target, @Nullable Processor next) {
        if (!(definition instanceof StepDefinition stepDefinition)) {
            return target;
        }
        return new DelegateAsyncProcessor(target) {
            @Override
            public boolean process(Exchange exchange, AsyncCallback callback) {

                // A plan has no run: it changes nothing, the journal included.
                Optional<Run> run = Optional.ofNullable(exchange.getProperty("run", Run.class));
                Step step = run.map(each -> new Step(
                                stepDefinition.getId(),
                                each.nextStepNumber(),
                                each.progress(),
                                self -> journal.noteProgress(each, self)))
                        .orElseGet(() -> new Step(stepDefinition.getId(), 0, progress, self -> {}));
                if (!attempt(exchange, () -> run.ifPresent(each -> begin(each, step)))) {
                    Cancellation.current().markHeeded();
                    callback.done(true);
                    return true;
                }
                Object outer = exchange.getProperty(STEP);
                exchange.setProperty(STEP, step);
                return super.process(exchange, synchronous -> {
                    exchange.setProperty(STEP, outer);
                    step.end(exchange.getException());
                    attempt(exchange, () -> run.ifPresent(each -> end(each, step, exchange.getException())));
                    callback.done(synchronous);
                });
            }
        };
    }

    private void begin(Run run, Step step) {
        run.requireToGoOn();
        journal.beginStep(run, step);
        run.begun(step);
    }

    private void end(Run run, Step step, @Nullable Exception thrown) {
        if (thrown != null) {
            run.cancellation().markHeeded();
            Failure failure = run.cancellation().explain(thrown);
            step.report(failure.problem());
            journal.endStep(run, step, Status.after(failure));
            return;
        }
        journal.endStep(run, step, Status.SUCCEEDED);
        if (step.message() != null) {
            String time = Wording.time(step.elapsed());
            run.progress().line(step.name() + ": " + step.message() + " (" + time + ")");
        }
    }

    /** The first failure is the root cause, and stays the one that is reported. */
    private static boolean attempt(Exchange exchange, Runnable action) {
        try {
            action.run();
            return true;
        } catch (RuntimeException e) {
            Exception first = exchange.getException();
            if (first == null) {
                exchange.setException(e);
            } else {
                first.addSuppressed(e);
            }
            return false;
        }
    }
}
