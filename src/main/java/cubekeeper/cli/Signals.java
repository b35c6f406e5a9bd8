package cubekeeper.cli;

import cubekeeper.failure.Cancellation;
import cubekeeper.failure.ErrorCode;
import cubekeeper.failure.Failure;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Turns Ctrl-C and SIGTERM into a cancellation, and keeps the process alive until the command has told how it ended. */
final class Signals {
    private static final int LONGEST_WAIT_SECONDS = 30;

    private final CompletableFuture<Integer> exitCode = new CompletableFuture<>();

    void cancelOnSignal(Cancellation cancellation, Console console) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            if (!exitCode.isDone()) {
                console.progress("Cancelling...");
                cancellation.cancel(Failure.cancelled("by Ctrl-C or SIGTERM"));
                int failed = ErrorCode.CANCELLED.exitCode();
                Runtime.getRuntime()
                        .halt(exitCode.completeOnTimeout(failed, LONGEST_WAIT_SECONDS, TimeUnit.SECONDS)
                                .join());
            }
        }));
    }

    void exit(int code) {
        exitCode.complete(code);
        System.exit(code);
    }
}
