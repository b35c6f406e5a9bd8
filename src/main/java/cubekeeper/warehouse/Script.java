package cubekeeper.warehouse;

import cubekeeper.warehouse.SqlTokens.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** SQL that a user wrote. Lines of GO part its batches, and {@code :name} stands for a bound parameter. */
public final class Script {
    private static final Pattern REST_OF_LINE = Pattern.compile("[ \\t]*(--.*)?([\\r\\n]|\\z)");
    private static final Pattern DOLLAR_QUOTE = Pattern.compile("\\$\\w*\\$");

    /** {@code parameters} are the names of its question marks, in order. */
    record Batch(String sql, List<String> parameters, int start) {}

    private final String text;
    private final Set<String> names;

    /** Only these names are parameters. Any other colon is the user's own. */
    public Script(String text, Set<String> names) {
        this.text = text;
        this.names = names;
    }

    public String text() {
        return text;
    }

    public boolean isEmpty() {
        return batches("?").isEmpty();
    }

    public boolean hasParameters() {
        return batches("?").stream().anyMatch(batch -> !batch.parameters().isEmpty());
    }

    /** To PostgreSQL the body of a DO block is a string, in which nothing can be bound. */
    public boolean hasParameterInDollarQuotes() {
        long quotes = 0;
        for (Token token : SqlTokens.of(text)) {
            if (quotes % 2 == 1 && isParameter(token)) {
                return true;
            }
            quotes += token.text().startsWith("$")
                    ? DOLLAR_QUOTE.matcher(token.text()).results().count()
                    : 0;
        }
        return false;
    }

    /** Completes the script's name in a message. A server counts lines from the start of the batch. */
    String placeOf(Batch batch) {
        return batch.start() == 0
                ? ""
                : ", after the GO on line "
                        + text.substring(0, batch.start()).lines().count() + ",";
    }

    List<Batch> batches(String plainQuestionMark) {
        List<Batch> batches = new ArrayList<>();
        List<Token> batch = new ArrayList<>();
        int start = 0;
        for (Token token : SqlTokens.of(text)) {
            if (token.text().equals("GO") && standsAlone(token)) {
                batches.add(batch(start, token.start(), batch, plainQuestionMark));
                batch.clear();
                start = token.end();
            } else {
                batch.add(token);
            }
        }
        batches.add(batch(start, text.length(), batch, plainQuestionMark));
        batches.removeIf(each -> SqlTokens.of(each.sql()).isEmpty());
        return batches;
    }

    private Batch batch(int start, int end, List<Token> tokens, String plainQuestionMark) {
        StringBuilder sql = new StringBuilder();
        List<String> parameters = new ArrayList<>();
        int copied = start;
        for (Token token : tokens) {
            String name = token.text().toLowerCase(Locale.ROOT);

            if (isParameter(token)) {
                sql.append(text, copied, token.start() - 1).append('?');
                parameters.add(name);
                copied = token.end();
            } else if (name.equals("?")) {
                sql.append(text, copied, token.start()).append(plainQuestionMark);
                copied = token.end();
            }
        }
        return new Batch(
                parameters.isEmpty()
                        ? text.substring(start, end)
                        : sql.append(text, copied, end).toString(),
                parameters,
                start);
    }

    /** Two colons are a cast. */
    private boolean isParameter(Token token) {
        return names.contains(token.text().toLowerCase(Locale.ROOT))
                && text.startsWith(":", token.start() - 1)
                && !text.startsWith("::", token.start() - 2);
    }

    private boolean standsAlone(Token token) {
        int before = token.start() - 1;
        while (before >= 0 && (text.charAt(before) == ' ' || text.charAt(before) == '\t')) {
            before--;
        }
        return (before < 0 || text.charAt(before) == '\n' || text.charAt(before) == '\r')
                && REST_OF_LINE.matcher(text).region(token.end(), text.length()).lookingAt();
    }
}
