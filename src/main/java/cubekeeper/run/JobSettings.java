package cubekeeper.run;

import org.jspecify.annotations.Nullable;

/** The settings of one job, of whatever type. */
public interface JobSettings {
    /** As in the settings file. The routes {@code direct:TYPE} and {@code direct:TYPE-preview} do the work. */
    String type();

    /** Those of the options that mean something to it. A pipeline hands each job these. */
    default RunOptions takes(RunOptions options) {
        return options.withoutCubeOptions().withoutMonths();
    }

    /** The name of the other database that it uses, if any. */
    default @Nullable String connection() {
        return null;
    }

    /** Whether a transient fault may start its route again. */
    default boolean retries() {
        return true;
    }
}
