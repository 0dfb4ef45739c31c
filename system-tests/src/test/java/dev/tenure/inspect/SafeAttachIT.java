package dev.tenure.inspect;

import static dev.tenure.inspect.Ward.find;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenure.harness.Built;
import dev.tenure.harness.Fork;
import dev.tenure.harness.Jdk;
import dev.tenure.programs.inspect.Patient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Targets that attaching would kill, disturb or wait on for ever. */
@EnabledOnOs(OS.LINUX)
class SafeAttachIT {
    private static final Jdk JDK = Jdk.current();

    @TempDir
    Path directory;

    @Test
    void leavesOtherProcessesAlone() {
        long pid;
        try (Fork sleeper = Fork.start(directory, "sleep", 600)) {
            pid = sleeper.pid();
            assertThat(Fork.tenure(directory, "threads", pid).failure(1)).contains("not a HotSpot JVM", "tenure ps");
            assertThat(sleeper.process().isAlive()).isTrue();
        }
        assertThat(Fork.tenure(directory, "status", pid).failure(1)).contains("No process has pid " + pid);
    }

    @Test
    void waitsForAJvmThatIsStarting() throws Exception {
        Path pause = directory.resolve("paused");
        String[] flags = {"-XX:+UnlockDiagnosticVMOptions", "-XX:+PauseAtStartup", "-XX:PauseAtStartupFile=" + pause};
        try (Fork target = Fork.start(directory, Ward.command(JDK, Ward.CLASSES, flags))) {
            await().atMost(Fork.PATIENCE).until(() -> Files.exists(pause));
            assertThat(Fork.tenure(directory, "strings", target.pid()).failure(1))
                    .contains("still starting");

            try (Fork strings = Fork.start(directory, Fork.tenureCommand(), "strings", target.pid())) {
                Files.delete(pause);
                strings.exit().succeeded();
            }
            assertThat(target.awaitOutput("ready").out()).doesNotContain("Full thread dump");
        }
    }

    @Test
    void neverSignalsAJvmWithoutAHandler() throws Exception {
        try (Ward ward = Ward.admit(directory, JDK, "-Xrs")) {
            ward.tenure("strings").succeeded();
            Files.delete(Path.of("/tmp/.java_pid" + ward.pid()));
            assertThat(ward.tenure("strings").failure(1)).contains("-Xrs", "would kill it");
            ward.assertUnharmed();
        }
    }

    @Test
    void respectsDisabledAttach() throws Exception {
        try (Ward ward = Ward.admit(directory, JDK, "-XX:+DisableAttachMechanism")) {
            assertThat(ward.tenure("threads").failure(1)).contains("-XX:+DisableAttachMechanism");
            JsonNode status = ward.tenure("status", "--json").json();
            assertThat(status.at("/heap/usedBytes").asLong()).isPositive();
            assertThat(status.at("/notes/0").asText()).contains("-XX:+DisableAttachMechanism");
            ward.assertUnharmed();
        }
        Files.writeString(directory.resolve("options"), "-XX:+PerfDisableSharedMem\n-XX:+DisableAttachMechanism\n");
        try (Ward ward = Ward.admit(directory, JDK, "@options")) {
            assertThat(ward.tenure("status").failure(1)).contains("-XX:+DisableAttachMechanism");
            ward.assertUnharmed();
        }
    }

    @Test
    void listsAndInspectsAJvmThatSharesNoCounters() throws Exception {
        try (Ward hidden = Ward.admit(directory, JDK, "-XX:+PerfDisableSharedMem", "-XX:+UseParallelGC");
                Ward plain = Ward.admit(directory, Jdk.all().get(0), "-XX:+UseG1GC")) {
            JsonNode jvms = Fork.tenure(directory, "ps", "--json").json().get("jvms");
            JsonNode first = find(jvms, "pid", hidden.pid());
            JsonNode second = find(jvms, "pid", plain.pid());
            assertThat(first.get("mainClass").asText()).isEqualTo(Patient.class.getName());
            assertThat(first.get("javaVersion").asText()).isEqualTo(System.getProperty("java.version"));
            assertThat(first.get("collector").asText()).isEqualTo("Parallel");
            assertThat(second.get("collector").asText()).isEqualTo("G1");
            assertThat(second.get("heapMaxBytes").asLong()).isEqualTo(128 << 20);
            assertThat(first + " " + second).doesNotContain("hunter2");
            assertThat(Path.of("/tmp/.java_pid" + hidden.pid())).doesNotExist();
            assertThat(Path.of("/tmp/.java_pid" + plain.pid())).doesNotExist();

            JsonNode pools = hidden.tenure("status", "--json").json().get("pools");
            long[] old = hidden.beans().get("PS Old Gen");
            assertThat(find(pools, "role", "old").get("usedBytes").asLong()).isEqualTo(old[0]);
            assertThat(find(pools, "role", "old").get("maxBytes").asLong()).isEqualTo(old[2]);
        }
    }

    @Test
    void findsOneJvmByNameAndRefusesTwo() throws Exception {
        String name = "app " + UUID.randomUUID();
        Path jar = directory.resolve(name + ".jar");
        Fork.run(directory, JDK.tool("jar"), "cfe", jar, Patient.class.getName(), "-C", Ward.CLASSES, ".")
                .succeeded();
        try (Fork first = Fork.start(directory, JDK.java(), "-jar", jar).awaitOutput("ready")) {
            assertThat(Fork.tenure(directory, "strings", name + ".jar", "--json")
                            .json()
                            .get("pid")
                            .asLong())
                    .isEqualTo(first.pid());
            try (Fork second = Fork.start(directory, JDK.java(), "-jar", jar).awaitOutput("ready")) {
                assertThat(Fork.tenure(directory, "strings", name).failure(1))
                        .contains("matches 2 JVMs", "" + first.pid(), "" + second.pid());
            }
        }
    }

    @Test
    void reportsATargetThatIsStoppedOrDies() throws Exception {
        try (Ward ward = Ward.admit(directory, JDK)) {
            ward.signal("STOP");
            assertThat(ward.tenure("status").failure(1)).contains("is stopped", "kill -CONT");
            ward.signal("CONT");
            ward.assertUnharmed();

            try (Fork threads = ward.startTenure("threads", "--interval", "10m")) {
                await().atMost(Fork.PATIENCE).until(() -> Files.exists(Path.of("/tmp/.java_pid" + ward.pid())));
                ward.fork.process().destroy();
                assertThat(threads.exit().code()).isOne();
                assertThat(threads.err()).contains("exited").doesNotContain("Exception");
            }
        }
    }

    @Test
    void namesTheModuleThatItsOwnJavaLacks() {
        assertThat(Fork.run(directory, JDK.java(), "--limit-modules=java.se", "-jar", Built.CLI, "ps")
                        .failure(1))
                .contains("jdk.attach", "full JDK");
    }
}
