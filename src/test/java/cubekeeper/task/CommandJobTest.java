package cubekeeper.task;

import static org.assertj.core.api.Assertions.assertThat;

import cubekeeper.failure.ErrorCode;
import cubekeeper.testing.Cli;
import cubekeeper.testing.WithJobs;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class CommandJobTest extends WithJobs {
    @Test
    void argumentsArriveAsTheyWereWritten() throws IOException {
        file("show", "#!/bin/sh\nprintf '[%s]' \"$@\" \"$REGION\"; cat; exit 3")
                .toFile()
                .setExecutable(true);
        rig.configure("a: {type: command, command: [./show, '$HOME; *', '', ' e ', 007], environment: {REGION: EU},"
                + " success-codes: [0, 3], output-charset: UTF-8}");

        assertThat(rig.run().report().summary()).isEqualTo("The program ended with exit code 3.");

        assertThat(rig.progress()).contains("[$HOME; *][][ e ][007][EU]");
    }

    @Test
    void aFailureShowsTheLastLinesAndNoSecret() throws IOException {
        file("key.secret", "hunter22\n");
        rig.configure(
                "a: {type: command, command: [sh, -c, 'seq 100; echo bad $0 >&2; exit 1', '${file:key.secret}']}");

        Cli run = rig.cli("run", "a", "--verbose");

        assertThat(run.err()).contains("exit code 1.\n  82\n", "  bad ${file:key.secret}");
        assertThat(run.err()
                        + rig.cli("history", "1").out()
                        + rig.cli("plan", "a").out()
                        + rows("SELECT * FROM cubekeeper.SSISLog"))
                .doesNotContain("hunter22");
    }

    @Test
    void aSecretOfSeveralLinesIsHiddenToo() throws IOException {
        file("key.pem", "-----BEGIN KEY-----\nMIIEvQIBADANBgkq\n");
        rig.configure("a: {type: command, command: [echo, '${file:key.pem}']}");

        assertThat(rig.cli("run", "a").err()).contains("${file:key.pem}").doesNotContain("MIIE");
    }

    @Test
    void aProgramThatIsNotThereIsNamed() throws IOException {
        rig.configure("a: {type: command, command: ['dtexec /f x.dtsx']}");

        assertThat(rig.fails(ErrorCode.COMMAND_FAILED).problem()).contains("did not start", "dtexec /f x.dtsx");
    }

    @Test
    void atItsTimeoutItIsStoppedWithItsChildrenAndReplayAsks() throws IOException {
        rig.configure("a: {type: command, timeout: 1s, command: [sh, -c, 'sleep 100 & echo $! > pid; wait']}");

        rig.fails(ErrorCode.TIMED_OUT);

        long child = Long.parseLong(
                Files.readString(rig.settingsFile().resolveSibling("pid")).strip());
        await(() ->
                ProcessHandle.of(child).flatMap(each -> each.info().command()).isEmpty());
        assertThat(rig.cli("replay", "1").err()).contains("OUTCOME_UNKNOWN: The program was cut off");
        assertThat(rig.cli("replay", "1", "--skip-unknown").out()).contains("The program has run already.");
    }
}
