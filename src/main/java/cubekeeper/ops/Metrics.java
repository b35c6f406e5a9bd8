package cubekeeper.ops;

import cubekeeper.run.PastRun;
import cubekeeper.run.RunResult;
import cubekeeper.run.Status;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** This instance's runs and steps, and how every job stands. The label is job_name, since Prometheus keeps job for itself. */
final class Metrics {
    private static final String JOB = "job_name";

    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final Map<MultiGauge, ToDoubleFunction<JobView>> gauges = new HashMap<>();

    Metrics(Health health) {
        new JvmMemoryMetrics().bindTo(registry);
        new JvmThreadMetrics().bindTo(registry);
        new UptimeMetrics().bindTo(registry);
        Gauge.builder("cubekeeper.ready", () -> bit(health.isReady())).register(registry);
        Gauge.builder("cubekeeper.settings.valid", () -> bit(health.settingsProblem() == null))
                .register(registry);
        gauge("running", job -> bit(job.running()));
        gauge("paused", job -> bit(job.paused()));
        gauge("overdue", job -> bit(job.overdue()));
        gauge(
                "failed",
                job -> bit(
                        job.lastRun() != null && !job.running() && job.lastRun().status() != Status.SUCCEEDED));
        gauge(
                "last.success.timestamp.seconds",
                job -> Optional.ofNullable(job.lastSuccess())
                        .map(PastRun::endedAt)
                        .map(Instant::getEpochSecond)
                        .orElse(0L));
    }

    void stepEnded(String job, String step, Duration time, @Nullable Long rows) {
        registry.timer("cubekeeper.step", JOB, job, "step", step).record(time);
        if (rows != null) {
            registry.counter("cubekeeper.step.rows", JOB, job, "step", step).increment(rows.doubleValue());
        }
    }

    void runEnded(RunResult result, Duration time) {
        registry.timer(
                        "cubekeeper.run",
                        JOB,
                        result.job(),
                        "status",
                        result.status().toString())
                .record(time);
    }

    synchronized String scrape(List<JobView> jobs) {
        gauges.forEach((gauge, value) -> gauge.register(
                jobs.stream()
                        .<MultiGauge.Row<?>>map(
                                job -> MultiGauge.Row.of(Tags.of(JOB, job.job()), value.applyAsDouble(job)))
                        .toList(),
                true));
        return registry.scrape();
    }

    private void gauge(String name, ToDoubleFunction<JobView> value) {
        gauges.put(MultiGauge.builder("cubekeeper.job." + name).register(registry), value);
    }

    private static int bit(boolean truth) {
        return truth ? 1 : 0;
    }
}
