package cubekeeper.ops;

/** A job, as cubekeeper:type=Job,name=JOB. Times are in ISO 8601, in the zone of the settings. What is absent is empty. */
public interface JobMXBean {
    /** idle, running or paused. */
    String getState();

    boolean isPaused();

    String getProgress();

    /** 0 before the first. */
    long getLastRun();

    String getLastStatus();

    String getLastMessage();

    String getLastSuccess();

    String getNextFiring();

    /** Returns the run's id as soon as it has begun. */
    long run(int historyFlag);

    String plan();

    void cancel();

    void pause();

    void resume();

    /** Returns the id of the new run, or of the one that has done the work. */
    long replay(long run);

    /** {@code ifUnknown} is stop, repeat or skip. */
    long replay(long run, String ifUnknown, boolean allowShrink);
}
