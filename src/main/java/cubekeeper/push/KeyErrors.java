package cubekeeper.push;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import cubekeeper.failure.ErrorCode;
import cubekeeper.failure.Failure;
import cubekeeper.olap.ErrorConfiguration;
import cubekeeper.olap.ErrorConfiguration.KeyErrorAction;
import cubekeeper.olap.ErrorConfiguration.LimitAction;
import cubekeeper.olap.ErrorConfiguration.Response;
import cubekeeper.olap.ServerMessage;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The key errors of one push. The server starts counting anew with each request and says nothing of errors that it is
 * told to ignore, so it is asked to report them all, and the limit is kept here as well.
 */
final class KeyErrors {
    private static final int MOST_SHOWN = 5;
    private static final Pattern RECORD = Pattern.compile("Record: (\\d{1,9})");

    private final ErrorConfiguration wanted;
    private final Set<String> shown = new LinkedHashSet<>();
    private long againstLimit;
    private long rows;
    private boolean understood = true;

    KeyErrors(@Nullable ErrorConfiguration configured) {
        wanted = requireNonNullElse(configured, ErrorConfiguration.NONE).withDefaults();
    }

    ErrorConfiguration forNextRequest() {
        // A log file of the user's own gets just what they asked for.
        boolean reportAll = hidesErrors() && wanted.keyErrorLogFile() == null;
        UnaryOperator<@Nullable Response> reported =
                response -> reportAll && response == Response.IGNORE_ERROR ? Response.REPORT_AND_CONTINUE : response;
        return new ErrorConfiguration(
                wanted.keyErrorAction(),
                reportAll || limit() < 0 ? -1 : (int) Math.max(0, limit() - againstLimit),
                wanted.keyErrorLimitAction(),
                reported.apply(wanted.keyNotFound()),
                wanted.keyDuplicate(),
                wanted.nullKeyConvertedToUnknown(),
                reported.apply(wanted.nullKeyNotAllowed()),
                wanted.keyErrorLogFile());
    }

    /** Takes the warnings of one request. Throws at the limit. */
    void note(List<ServerMessage> warnings) {
        BitSet records = new BitSet();
        for (ServerMessage warning : warnings) {
            Matcher record = RECORD.matcher(warning.text());
            if (record.find()) {
                records.set(Integer.parseInt(record.group(1)));
            } else {
                noteCause(warning);
            }
        }
        rows += records.cardinality();
    }

    long discarded() {
        return wanted.keyErrorAction() == KeyErrorAction.DISCARD_RECORD ? rows : 0;
    }

    long converted() {
        return rows - discarded();
    }

    /** The first few of the server's, and whether the counts can be trusted. */
    List<String> warnings() {
        boolean whole = understood && !(hidesErrors() && wanted.keyErrorLogFile() != null);
        Stream<String> doubt = Stream.of("More rows may have been discarded or converted than the server has told of.");
        return Stream.concat(shown.stream(), doubt.filter(text -> !whole)).toList();
    }

    private void noteCause(ServerMessage warning) {
        Response response = responseTo(warning);
        if (response == Response.IGNORE_ERROR) {
            return;
        }
        if (shown.size() < MOST_SHOWN) {
            shown.add(warning.toString());
        }
        understood &= response != null;
        if (response != null
                && ++againstLimit > limit()
                && limit() >= 0
                && wanted.keyErrorLimitAction() == LimitAction.STOP_PROCESSING) {
            throw new Failure(
                            ErrorCode.SSAS_ERROR,
                            "The push has more key errors than its key-error-limit of " + limit() + ": " + warning,
                            "Correct the rows or their dimensions, and run again. The partition is as it was.")
                    .as(warning.isKeyNotFound() ? Failure.Kind.MISSING_KEY : Failure.Kind.LASTING);
        }
    }

    private @Nullable Response responseTo(ServerMessage warning) {
        if (warning.isKeyNotFound()) {
            return wanted.keyNotFound();
        }
        if (!StringUtils.containsIgnoreCase(warning.text(), "null")) {
            return null;
        }
        return StringUtils.containsIgnoreCase(warning.text(), "not allowed")
                ? wanted.nullKeyNotAllowed()
                : wanted.nullKeyConvertedToUnknown();
    }

    private boolean hidesErrors() {
        return wanted.keyNotFound() == Response.IGNORE_ERROR
                || wanted.nullKeyNotAllowed() == Response.IGNORE_ERROR
                || wanted.keyErrorLimitAction() == LimitAction.STOP_LOGGING;
    }

    private int limit() {
        return requireNonNull(wanted.keyErrorLimit());
    }
}
