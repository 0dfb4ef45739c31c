package dev.tenure.inspect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenure.harness.Built;
import dev.tenure.harness.Exit;
import dev.tenure.harness.Fork;
import dev.tenure.harness.Jdk;
import dev.tenure.programs.edges.Inheritor;
import dev.tenure.programs.share.Churn;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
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

    @Test
    @EnabledOnOs(OS.LINUX)
    void aLaunchedProgramGetsExactlyTheEnvironmentAndTheDescriptors() throws Exception {
        // The shell drops the first two, and the launcher has variables with the next names.
        List<String> plain = List.of(
                "a.b=1",
                "db-url=x y\nz",
                "home=/srv",
                "name=",
                "line=1",
                "IFS=:",
                "PWD=/elsewhere",
                "JAVA_TOOL_OPTIONS=-Xmx64m",
                "large=" + "x".repeat(100_000),
                "PATH=" + System.getenv("PATH"));
        List<String> program =
                List.of(Jdk.current().java(), "-cp", "" + Built.PROGRAMS, Inheritor.class.getName(), "environ");
        Fork.run(directory, "cp", "-R", Built.ROOT.resolve("tenure"), Built.CLI, Built.CLI.resolveSibling("lib"), ".")
                .succeeded();
        Fork.run(directory, "env", "-i", plain, program);
        List<String> expected = savedEnvironment();
        Exit recorded = Fork.run(directory, "env", "-i", plain, "./tenure", "record", "-o", "a.tenure", "--", program);
        assertThat(recorded.code()).as("%s", recorded).isEqualTo(7);
        assertThat(savedEnvironment()).isEqualTo(expected);

        // A byte that is not text, and a pipe on a descriptor that a plain shell could not name.
        List<String> withPipe = List.of("bash", "-c", "exec env -i $'raw=\\xff' \"$@\" <(echo piped)", "bash");
        Fork.run(directory, withPipe, plain, program);
        expected = savedEnvironment();
        recorded = Fork.run(directory, withPipe, plain, "./tenure", "record", "-o", "b.tenure", "--", program);
        assertThat(recorded.code()).as("%s", recorded).isEqualTo(7);
        assertThat(recorded.out()).isEqualTo("piped\n");
        assertThat(savedEnvironment()).isEqualTo(expected);

        Fork.run(
                        directory,
                        "./tenure",
                        "record",
                        "-o",
                        "c.tenure",
                        "--",
                        Jdk.current().java(),
                        "-XX:+UseSerialGC",
                        "-Xmx64m",
                        "-cp",
                        Built.PROGRAMS,
                        Churn.class.getName())
                .succeeded();
        Exit verified = Fork.run(
                directory, withPipe, plain, "./tenure", "whatif", "c.tenure", "--verify", "--", "-Xmx96m", program);
        assertThat(verified.err()).contains("piped");
        assertThat(savedEnvironment()).isEqualTo(expected);
    }

    private List<String> savedEnvironment() throws IOException {
        Path file = directory.resolve("environ");
        String entries = Files.readString(file, StandardCharsets.ISO_8859_1);
        Files.delete(file);
        return Stream.of(entries.split("\0", 0)).sorted().toList();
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
