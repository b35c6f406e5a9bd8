package cubekeeper.ops;

import cubekeeper.failure.Failure;
import cubekeeper.run.RunResult;
import cubekeeper.run.Status;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import javax.management.MBeanNotificationInfo;
import javax.management.MBeanOperationInfo;
import javax.management.MBeanParameterInfo;
import javax.management.MBeanServer;
import javax.management.Notification;
import javax.management.NotificationBroadcasterSupport;
import javax.management.ObjectName;
import javax.management.StandardEmitterMBean;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.function.Failable;

/** Keeps one MBean for each job of the settings. */
final class JobBeans implements AutoCloseable {
    private static final String FAILED = "cubekeeper.job.failed";

    private static final class Bean extends StandardEmitterMBean {
        Bean(JobBean job) {
            super(
                    job,
                    JobMXBean.class,
                    true,
                    new NotificationBroadcasterSupport(new MBeanNotificationInfo(
                            new String[] {FAILED}, Notification.class.getName(), "A run has failed.")));
        }

        /** JConsole would label them p0 and p1. */
        @Override
        protected String getParameterName(MBeanOperationInfo operation, MBeanParameterInfo parameter, int sequence) {
            return operation.getName().equals("run")
                    ? "historyFlag"
                    : List.of("run", "ifUnknown", "allowShrink").get(sequence);
        }
    }

    private final MBeanServer server = ManagementFactory.getPlatformMBeanServer();
    private final Map<String, Bean> beans = new ConcurrentHashMap<>();
    private final AtomicLong notifications = new AtomicLong();

    /** Those that stay keep their listeners. */
    void follow(Control control) {
        Set<String> jobs = control.settings().jobs().keySet();
        beans.keySet().stream().filter(job -> !jobs.contains(job)).forEach(this::remove);
        for (String job : jobs) {
            beans.computeIfAbsent(job, name -> {
                Bean bean = new Bean(new JobBean(control, name));
                Failable.run(() -> server.registerMBean(bean, nameOf(name)));
                return bean;
            });
        }
    }

    void runEnded(RunResult result) {
        Bean bean = beans.get(result.job());
        Failure failure = result.failure();
        if (bean != null && failure != null && result.status() == Status.FAILED) {
            Notification notification = new Notification(
                    FAILED,
                    nameOf(result.job()),
                    notifications.incrementAndGet(),
                    failure.code() + ": " + failure.problem());
            notification.setUserData(result.run());
            bean.sendNotification(notification);
        }
    }

    @Override
    public void close() {
        beans.keySet().forEach(this::remove);
    }

    private void remove(String job) {
        beans.remove(job);
        Failable.run(() -> server.unregisterMBean(nameOf(job)));
    }

    private static ObjectName nameOf(String job) {
        String name = StringUtils.containsAny(job, ",=:\"*?\n") ? ObjectName.quote(job) : job;
        return Failable.get(() -> new ObjectName("cubekeeper:type=Job,name=" + name));
    }
}
