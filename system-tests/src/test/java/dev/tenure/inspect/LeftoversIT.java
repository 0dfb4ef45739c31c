package dev.tenure.inspect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tenure.harness.Built;
import dev.tenure.harness.Fork;
import dev.tenure.harness.Jdk;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** What stays in /tmp after a kill. */
@EnabledOnOs(OS.LINUX)
class LeftoversIT {
    private static final Path TMP = Path.of("/tmp");
    private static final String[] WAITING = {"-javaagent:" + Built.AGENT, "-XX:+DisableAttachMechanism", "-XX:+UseG1GC"
    };

    @TempDir
    Path directory;

    @Test
    void aLaunchedAgentHasFilesOnlyWhileACommandUsesIt() throws Exception {
        try (Ward ward = Ward.admit(directory, Jdk.current(), WAITING)) {
            assertThat(filesOf(ward)).isEmpty();
            for (int command = 0; command < 2; command++) {
                assertThat(ward.tenure("status", "--json").json().get("agent").isObject())
                        .isTrue();
                assertThat(filesOf(ward)).isEmpty();
            }
            try (Fork recorder = startRecording(ward)) {
                assertThat(filesOf(ward)).hasSize(1);
                recorder.process().destroyForcibly();
            }
            await().atMost(Fork.PATIENCE).until(() -> filesOf(ward).isEmpty());
        }
    }

    @Test
    void theCommandCleansUpAfterAKilledTarget() throws Exception {
        try (Ward ward = Ward.admit(directory, Jdk.current(), WAITING);
                Fork recorder = startRecording(ward)) {
            ward.signal("KILL");
            assertThat(recorder.exit().code()).isOne();
            assertThat(filesOf(ward)).isEmpty();
        }
    }

    @Test
    void theNextCommandCleansUpAfterBothWereKilledButSparesALiveJvm() throws Exception {
        try (Ward other = Ward.admit(directory, Jdk.current());
                Ward ward = Ward.admit(directory, Jdk.current(), WAITING);
                Fork recorder = startRecording(ward)) {
            ward.signal("STOP");
            recorder.process().destroyForcibly().waitFor();
            other.tenure("status").succeeded();
            assertThat(filesOf(ward)).hasSize(1);

            ward.fork.process().destroyForcibly().waitFor();
            other.tenure("status").succeeded();
            assertThat(filesOf(ward)).isEmpty();
        }
    }

    @Test
    void stagedJarsGoUnlessTheyAreLockedOrBehindALink() throws Exception {
        Path abandoned = Files.createTempDirectory(TMP, ".tenure_jars");
        Path inUse = Files.createTempDirectory(TMP, ".tenure_jars");
        Path link = Files.createSymbolicLink(Path.of(inUse + "0"), directory);
        try (FileChannel lock =
                        FileChannel.open(inUse.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
                Ward ward = Ward.admit(directory, Jdk.current())) {
            lock.lock();
            Files.createFile(abandoned.resolve("lock"));
            Files.createFile(directory.resolve("lock"));
            for (Path staged : List.of(abandoned, inUse, directory)) {
                Files.createFile(staged.resolve("tenure-agent.jar"));
            }
            ward.tenure("status").succeeded();

            assertThat(abandoned).doesNotExist();
            assertThat(inUse.resolve("tenure-agent.jar")).exists();
            assertThat(link.resolve("tenure-agent.jar")).exists();
        } finally {
            Fork.run(directory, "rm", "-rf", abandoned, inUse, link);
        }
    }

    private static Fork startRecording(Ward ward) {
        Fork recorder = ward.startTenure("record", "-o", "a.tenure");
        await().atMost(Fork.PATIENCE)
                .until(() ->
                        recorder.err().contains("Ctrl-C") || !recorder.process().isAlive());
        assertThat(recorder.err()).contains("Ctrl-C");
        return recorder;
    }

    private static List<Path> filesOf(Ward ward) throws IOException {
        try (var files = Files.list(TMP)) {
            return files.filter(file -> file.toString().matches("/tmp/\\.tenure_[a-z]+" + ward.pid() + "(-.*)?"))
                    .toList();
        }
    }
}
