package cubekeeper.warehouse;

import cubekeeper.warehouse.SqlTokens.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** SQL that a user wrote. Lines of GO part its batches, and {@code :name} stands for a bound parameter. */
public final class Script {
    private static final Pattern BLANK = Pattern.compile("[ \\t\\r]*(--.*\\r?)?");

    /** {@code parameters} are the names of its question marks, in order. */
    record Batch(String sql, List<String> parameters) {}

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
            // Two colons are a cast.
            if (names.contains(name)
                    && text.startsWith(":", token.start() - 1)
                    && !text.startsWith("::", token.start() - 2)) {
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
                parameters);
    }

    private boolean standsAlone(Token token) {
        int lineEnd = text.indexOf('\n', token.end());
        return text.substring(text.lastIndexOf('\n', token.start()) + 1, token.start())
                        .isBlank()
                && BLANK.matcher(text.substring(token.end(), lineEnd < 0 ? text.length() : lineEnd))
                        .matches();
    }
}
