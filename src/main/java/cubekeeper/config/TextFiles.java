package cubekeeper.config;

import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;

/** Reads the small text files that users write: UTF-8, or whatever a byte order mark says. */
public final class TextFiles {
    private static final int MOST_BYTES = 1024 * 1024;

    private TextFiles() {}

    public static String read(Path file) throws IOException {
        if (Files.size(file) > MOST_BYTES) {
            throw new IOException("it is larger than the limit of 1 MB");
        }
        try (Reader reader = new YamlUnicodeReader(Files.newInputStream(file))) {
            StringWriter text = new StringWriter();
            reader.transferTo(text);
            return text.toString();
        }
    }

    public static String whyUnreadable(Path file, IOException e) {
        if (e instanceof NoSuchFileException) {
            return "there is no file " + file;
        }
        if (e instanceof CharacterCodingException) {
            return file + " is not UTF-8 text; save it as UTF-8";
        }
        return file + " cannot be read (" + e + ")";
    }
}
