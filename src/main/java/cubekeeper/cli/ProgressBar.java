package cubekeeper.cli;

import cubekeeper.failure.Wording;
import cubekeeper.run.Progress;
import java.io.PrintWriter;
import java.time.Duration;
import org.apache.commons.lang3.StringUtils;

/** Progress on standard error: a bar that redraws itself on a terminal, and a line now and then in a log. */
final class ProgressBar implements Progress {
    private static final int WIDTH = 24;
    private static final int RUNNER = 4;

    private final PrintWriter err;
    private final boolean terminal;
    private final long millisBetween;
    private long lastTick;
    /** Streams side by side each have their own ticks. */
    private long lastShown;

    private int drawn;

    ProgressBar(PrintWriter err, boolean terminal) {
        this.err = err;
        this.terminal = terminal;
        this.millisBetween = terminal ? 100 : 10_000;
    }

    @Override
    public synchronized void line(String text) {
        err.println((drawn == 0 ? "" : "\r" + " ".repeat(drawn) + "\r") + text);
        drawn = 0;
    }

    @Override
    public synchronized void rows(long count, double share, Duration elapsed) {
        long tick = elapsed.toMillis() / millisBetween;
        if (tick == 0 || (tick <= lastTick && System.nanoTime() - lastShown < millisBetween * 1_000_000)) {
            return;
        }
        lastTick = tick;
        lastShown = System.nanoTime();
        String text = (Double.isNaN(share) ? "" : Math.round(share * 100) + "%, ") + Wording.rate(count, elapsed);
        if (!terminal) {
            err.println(text);
            return;
        }
        String bar = Double.isNaN(share)
                ? " ".repeat((int) (tick % (WIDTH - RUNNER + 1))) + "=".repeat(RUNNER)
                : "=".repeat((int) (share * WIDTH));
        String shown = StringUtils.rightPad("[" + StringUtils.rightPad(bar, WIDTH) + "] " + text, drawn);
        drawn = shown.length();
        err.print("\r" + shown);
        err.flush();
    }
}
