package cubekeeper.failure;

import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** The SQL, XMLA or command line that failed. It rides on the exception, and so reaches the journal. */
public final class SentCommand extends Exception {
    private static final long serialVersionUID = 1L;
    private static final int MOST_CHARACTERS = 1_000_000;

    private SentCommand(String text) {
        super(StringUtils.abbreviate(text, MOST_CHARACTERS), null, false, false);
    }

    public static <T extends Throwable> T attach(T failure, String text) {
        failure.addSuppressed(new SentCommand(text));
        return failure;
    }

    public static Optional<String> in(Throwable failure) {
        return ExceptionUtils.stream(failure)
                .flatMap(each -> Stream.of(each.getSuppressed()))
                .filter(SentCommand.class::isInstance)
                .map(Throwable::getMessage)
                .findFirst();
    }
}
