package cubekeeper.run;

import static org.assertj.core.api.Assertions.assertThat;

import cubekeeper.config.Mask;
import cubekeeper.failure.ErrorCode;
import cubekeeper.failure.Failure;
import cubekeeper.testing.Rig;
import cubekeeper.testing.TestDatabase;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.camel.Exchange;
import org.apache.camel.RoutesBuilder;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.test.junit5.CamelTestSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The frame around a job type that is only a few steps. */
class StepInterceptorTest extends CamelTestSupport {
    private final List<String> progress = new ArrayList<>();
    private TestDatabase database;

    @Override
    protected RoutesBuilder createRouteBuilder() throws Exception {
        database = TestDatabase.onPostgres();
        context.getCamelContextExtension()
                .addInterceptStrategy(new StepInterceptor(
                        new Journal(database.warehouse(), new Mask(), JournalListener.NONE), progress::add));
        return new RouteBuilder() {
            @Override
            public void configure() {
                errorHandler(noErrorHandler());
                from("direct:job")
                        .step("outer")
                        .to("direct:inner")
                        .process(exchange -> step(exchange).report("outer's own"))
                        .end()
                        .to("mock:after");
                from("direct:inner").step("inner").process(exchange -> {
                    step(exchange).report("inner's own");
                    exchange.getMessage().getBody(Runnable.class).run();
                });
            }
        };
    }

    @AfterEach
    void close() {
        database.close();
    }

    @Test
    void eachStepIsJournalledWithItsOwnMessage() {
        run(() -> {});

        assertThat(steps()).containsExactly("outer succeeded outer's own", "inner succeeded inner's own");
        assertThat(progress).hasSize(2).first().asString().startsWith("inner: inner's own (");
    }

    @Test
    void anUnforeseenExceptionFailsEveryStepAroundItAndStopsTheRoute() throws InterruptedException {
        getMockEndpoint("mock:after").expectedMessageCount(0);

        RunResult result = run(() -> {
            throw new IllegalStateException("odd");
        });

        assertThat(result.failure().code()).isEqualTo(ErrorCode.DEFECT);
        assertThat(steps()).hasSize(2).allMatch(step -> step.contains(" failed ") && step.endsWith("odd"));
        getMockEndpoint("mock:after").assertIsSatisfied();
    }

    @Test
    void aJournalThatCannotBeWrittenFailsTheRunButHidesNoEarlierCause() {
        RunResult result = run(() -> {
            database.execute("DROP TABLE cubekeeper.SSISLog");
            throw new Failure(ErrorCode.SHRINK, "the cause", "");
        });

        assertThat(result.failure().problem()).isEqualTo("the cause");
        assertThat(run(() -> {}).failure().problem()).contains("writing the journal");
    }

    private RunResult run(Runnable work) {
        Runs runs = new Runs(
                database.warehouse(),
                new Journal(database.warehouse(), new Mask(), JournalListener.NONE),
                new Retention(database.warehouse(), 1),
                progress::add);
        Run run = runs.create(RunRequest.of(
                "job", Map.of("job", () -> "test"), RunOptions.DEFAULT, Rig.TODAY.atZone(ZoneOffset.UTC)));
        runs.open(run, id -> {});
        Exception thrown = template.send("direct:job", exchange -> {
                    exchange.setProperty("run", run);
                    exchange.getMessage().setBody(work);
                })
                .getException();
        runs.close(run, thrown);
        return run.result(thrown);
    }

    private List<String> steps() {
        return database.rows("SELECT step, status, message FROM cubekeeper.run_step ORDER BY step_number");
    }

    private static Step step(Exchange exchange) {
        return exchange.getProperty("step", Step.class);
    }
}
