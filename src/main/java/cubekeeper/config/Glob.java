package cubekeeper.config;

import java.io.File;
import java.nio.file.Path;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A path that may hold wildcards, which a {@code Path} cannot on Windows. */
public final class Glob {
    private final Path folder;
    private final String pattern;

    public Glob(Path relativeTo, String written) {
        String path = written.replace(File.separatorChar, '/');
        int wildcard = StringUtils.indexOfAny(path, '*', '?');
        int fixed = path.lastIndexOf('/', wildcard < 0 ? path.length() : wildcard) + 1;
        folder = relativeTo.resolve(path.substring(0, fixed)).normalize();
        pattern = path.substring(fixed);
    }

    /** The deepest folder that is named without a wildcard. */
    public Path folder() {
        return folder;
    }

    /** The rest, with / between its parts. */
    public String pattern() {
        return pattern;
    }

    @Override
    public String toString() {
        return folder + File.separator + pattern.replace('/', File.separatorChar);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Glob that && folder.equals(that.folder) && pattern.equals(that.pattern);
    }

    @Override
    public int hashCode() {
        return Objects.hash(folder, pattern);
    }
}
