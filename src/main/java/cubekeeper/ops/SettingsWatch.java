package cubekeeper.ops;

import cubekeeper.app.Settings;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Tells when the settings file, or a file that it names, gives other settings than those in force. */
final class SettingsWatch {
    private final Supplier<Settings> reading;
    private @Nullable Settings lastRead;

    SettingsWatch(Supplier<Settings> reading) {
        this.reading = reading;
    }

    /** Only after two readings that agree, since half a file can be a valid one. Throws if they are wrong. */
    Optional<Settings> changeFrom(Settings inForce) {
        Settings before = lastRead;
        lastRead = null;
        Settings read = reading.get();
        lastRead = read;
        return Optional.of(read).filter(settings -> settings.equals(before) && !settings.equals(inForce));
    }

    boolean agreesWith(Settings inForce) {
        return inForce.equals(lastRead);
    }
}
