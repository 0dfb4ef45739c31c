package dev.tenure.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenure.harness.Built;
import dev.tenure.harness.Exit;
import dev.tenure.harness.Fork;
import dev.tenure.harness.Jdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** No command loses a file or its output in silence, whatever the names are. */
@EnabledOnOs(OS.LINUX)
class FilesIT {
    private static final Path RECORDING = Built.PROGRAMS.resolve("recordings/version-2.tenure");

    @TempDir
    Path directory;

    @Test
    void aFullDiskBehindStdoutIsAFailureAndAClosedPipeIsNone() {
        assertThat(shell("\"$@\" explain '" + RECORDING + "' >/dev/full", Fork.tenureCommand())
                        .failure(1))
                .contains("cannot write stdout");
        assertThat(shell("set -o pipefail; \"$@\" sites '" + RECORDING + "' --json | true", Fork.tenureCommand())
                        .succeeded()
                        .err())
                .isEmpty();
    }

    @Test
    void aReportReplacesNoFileThatWasNotNamed() throws IOException {
        Files.writeString(directory.resolve("version-2.html"), "mine");

        assertThat(Fork.tenure(directory, "report", RECORDING).succeeded().out())
                .contains("version-2-2.html");
        assertThat(directory.resolve("version-2.html")).hasContent("mine");
    }

    /** The shell spells the names, as this JVM's own locale may not. */
    @Test
    void namesOutsideAsciiWorkInAnyLocale() {
        Fork.run(directory, "cp", "-R", Built.ROOT.resolve("tenure"), Built.CLI, Built.CLI.resolveSibling("lib"), ".")
                .succeeded();
        String script =
                "name=$'run-\\xf0\\x9f\\x9a\\x80.tenure'; LC_ALL=C.UTF-8 ./tenure record -o \"$name\" -- \"$1\" -version"
                        + " && LC_ALL=POSIX ./tenure explain \"$name\"";

        assertThat(shell(script, Jdk.current().java()).succeeded().out()).contains("No collection ran");
    }

    private Exit shell(String script, Object arguments) {
        return Fork.run(directory, "bash", "-c", script, "bash", arguments);
    }
}
