package dev.tenure.inspect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenure.harness.Built;
import dev.tenure.harness.Exit;
import dev.tenure.harness.Fork;
import dev.tenure.harness.Jdk;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The launcher's class archive, which must speed the start up and never be noticed. */
@DisabledOnOs(OS.WINDOWS)
class LauncherIT {
    @TempDir
    Path directory;

    @Test
    void staysSilentWhenTheJdkOrTheJarChanges() throws Exception {
        Path home = Files.createDirectory(directory.resolve("home"));
        Fork.run(home, "cp", "-R", Built.ROOT.resolve("tenure"), Built.CLI, Built.CLI.resolveSibling("lib"), ".")
                .succeeded();

        assertThat(sourceOfMainClass(home, Jdk.current())).isEqualTo("shared objects file");
        assertThat(sourceOfMainClass(home, Jdk.all().get(Jdk.all().size() - 1))).isEqualTo("shared objects file");

        assertThat(sourceOfMainClass(home, Jdk.current(), "-XX:MaxRAM=256g")).isEqualTo("shared objects file");

        // An older jar escapes the launcher's check, and is caught by the JVM's.
        Files.setLastModifiedTime(home.resolve("tenure.jar"), FileTime.fromMillis(1_000_000));
        assertThat(sourceOfMainClass(home, Jdk.current())).endsWith("tenure.jar");
    }

    /** As in an application's container, where they are meant for that application. */
    @Test
    void keepsTheEnvironmentsJavaOptionsForWhatItLaunches() {
        Fork.run(directory, "cp", "-R", Built.ROOT.resolve("tenure"), Built.CLI, Built.CLI.resolveSibling("lib"), ".")
                .succeeded();
        List<String> tenure = List.of(
                "env", "JAVA_HOME=" + Jdk.current().home(), "JAVA_TOOL_OPTIONS=-XX:+UseParallelGC -Xmx64m", "./tenure");

        assertThat(Fork.run(directory, tenure, "agent-path").succeeded().err()).isEmpty();
        List<String> record =
                List.of("record", "-o", "a.tenure", "--", Jdk.current().java(), "-version");
        // Each JVM that takes them says so.
        assertThat(Fork.run(directory, tenure, "--verbose", record).succeeded().err())
                .containsOnlyOnce("Picked up JAVA_TOOL_OPTIONS: -XX:+UseParallelGC -Xmx64m");
        assertThat(Fork.run(directory, tenure, "record", "--help").succeeded().err())
                .isEmpty();

        String options = "TENURE_OPTS=-XX:MaxRAMPercentage=80 -XX:+PrintCommandLineFlags";
        assertThat(Fork.run(directory, "env", options, tenure, "agent-path")
                        .succeeded()
                        .out())
                .contains("-XX:MaxRAMPercentage=80");
        assertThat(Fork.run(directory, tenure, "explain", "a.tenure", "--json")
                        .json()
                        .get("collector")
                        .asText())
                .isEqualTo("Parallel");
    }

    private String sourceOfMainClass(Path home, Jdk jdk, String... flags) throws Exception {
        String options = "TENURE_OPTS=-Xlog:class+load:loaded.log:none:filecount=0 " + String.join(" ", flags);
        Exit exit = Fork.run(directory, "env", "JAVA_HOME=" + jdk.home(), options, home.resolve("tenure"), "--version");
        assertThat(exit.succeeded().out()).matches("tenure [\\w.-]+\n");
        assertThat(exit.err()).isEmpty();
        return Files.readString(directory.resolve("loaded.log"))
                .replaceFirst("(?s).*?\\.cli\\.Tenure source: ([^\n]*).*", "$1");
    }
}
