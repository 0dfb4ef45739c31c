package dev.tenure.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenure.harness.Built;
import dev.tenure.harness.Exit;
import dev.tenure.harness.Fork;
import dev.tenure.harness.Jdk;
import dev.tenure.programs.share.Discreet;
import dev.tenure.recording.InputFiles;
import dev.tenure.recording.RecordingReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** What people paste into tickets holds nothing of a JVM's properties, environment, arguments or objects. */
@EnabledOnOs(OS.LINUX)
class SecretsIT {
    private static final String SECRET = "opensesame";

    @TempDir
    Path directory;

    @Test
    void noneAppearsInARecordingOrInWhatAnyCommandWrites() throws IOException {
        try (Fork target = Fork.start(
                        directory,
                        List.of("env", "PASSWORD=" + SECRET + "-environment", "JAVA_TOOL_OPTIONS=-Dkey=" + SECRET),
                        Jdk.current().java(),
                        List.of("-XX:+UseSerialGC", "-Xmx96m", "-Dpassword=" + SECRET + "-property"),
                        "-XX:OnError=notify --token " + SECRET,
                        "-XX:OnOutOfMemoryError=notify --token " + SECRET,
                        "-javaagent:" + Built.AGENT + "=out=a.tenure,calls=" + Discreet.class.getName() + "#remember",
                        List.of("-cp", Built.PROGRAMS, Discreet.class.getName(), SECRET + "-argument"))
                .awaitOutput("ready")) {
            long pid = target.pid();
            // Asked for, they are there to be found.
            assertThat(lineOf(pid, Fork.tenure(directory, "ps", "--args"))).contains(SECRET);
            assertThat(lineOf(pid, Fork.tenure(directory, "ps")))
                    .contains("Discreet")
                    .doesNotContain(SECRET);
            assertKeepsThem("ps", "--json");
            for (String command : List.of("status", "check", "classes", "strings")) {
                assertKeepsThem(command, pid, "--json");
            }
            assertKeepsThem("threads", pid, "--interval", "10ms", "--json");
            assertKeepsThem("footprint", pid, Discreet.class.getName() + "#KEPT", "--allow-full-gc", "--json");
            target.tell("");
            target.exit().succeeded();
        }

        StringBuilder events = new StringBuilder();
        RecordingReader.read(directory.resolve("a.tenure"), events::append);
        assertThat(events).contains("Discreet").doesNotContain(SECRET);
        assertFileKeepsThem("report", "a.tenure");
        for (String format : List.of("collapsed", "pprof", "csv")) {
            assertFileKeepsThem("export", "a.tenure", "--format", format);
        }
    }

    private static String lineOf(long pid, Exit listing) {
        return listing.succeeded().out().replaceFirst("(?s).*(?m:^) *(" + pid + " [^\n]*).*", "$1");
    }

    private void assertKeepsThem(Object... arguments) {
        Exit exit = Fork.tenure(directory, arguments).succeeded();
        assertThat(exit.out() + exit.err()).as("%s", arguments).isNotBlank().doesNotContain(SECRET);
    }

    private void assertFileKeepsThem(Object... arguments) throws IOException {
        Fork.tenure(directory, List.of(arguments), "-o", "written").succeeded();
        // pprof's is gzipped.
        try (InputStream in = InputFiles.open(directory.resolve("written"))) {
            assertThat(new String(in.readAllBytes(), ISO_8859_1))
                    .as("%s", arguments)
                    .contains("Discreet")
                    .doesNotContain(SECRET);
        }
    }
}
