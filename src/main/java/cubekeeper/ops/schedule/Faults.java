package cubekeeper.ops.schedule;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.quartz.JobExecutionContext;
import org.quartz.JobExecutionException;
import org.quartz.Scheduler;
import org.quartz.SchedulerException;
import org.quartz.listeners.JobListenerSupport;
import org.quartz.listeners.SchedulerListenerSupport;

/** Hears what goes wrong inside Quartz and in the route that it fires. */
final class Faults {
    private Faults() {}

    static void passOn(Scheduler scheduler, Consumer<Exception> receiver) throws SchedulerException {
        scheduler.getListenerManager().addSchedulerListener(new SchedulerListenerSupport() {
            @Override
            public void schedulerError(String message, SchedulerException cause) {
                receiver.accept(cause);
            }
        });
        scheduler.getListenerManager().addJobListener(new JobListenerSupport() {
            @Override
            public String getName() {
                return "faults";
            }

            @Override
            public void jobWasExecuted(JobExecutionContext context, @Nullable JobExecutionException failure) {
                if (failure != null) {
                    receiver.accept(failure);
                }
            }
        });
    }
}
