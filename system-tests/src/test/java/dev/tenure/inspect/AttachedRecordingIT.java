package dev.tenure.inspect;

import static dev.tenure.inspect.Ward.find;
import static dev.tenure.inspect.Ward.list;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenure.harness.Built;
import dev.tenure.harness.Exit;
import dev.tenure.harness.Fork;
import dev.tenure.harness.Jdk;
import dev.tenure.programs.agent.Ending;
import dev.tenure.programs.agent.Pool;
import dev.tenure.protocol.Message;
import dev.tenure.protocol.Places;
import dev.tenure.protocol.Wire;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@EnabledOnOs(OS.LINUX)
class AttachedRecordingIT {
    @TempDir
    Path directory;

    /** At a rate that the fastest machine does not reach, so that the samples depend on the bytes alone. */
    private Fork startRecording(Ward ward, String file, String... options) {
        Fork recorder = ward.startTenure("record", "--rate", 100_000, "-o", file, List.of(options));
        await().atMost(Fork.PATIENCE)
                .until(() ->
                        recorder.err().contains("Ctrl-C") || !recorder.process().isAlive());
        assertThat(recorder.err()).contains("Ctrl-C");
        return recorder;
    }

    private JsonNode explain(String file) {
        return Fork.tenure(directory, "explain", file, "--json").json();
    }

    @ParameterizedTest
    @MethodSource("dev.tenure.harness.Recorded#samplers")
    void recordsUntilASignalAndLeavesNothingBehind(Jdk jdk, String sampler) throws Exception {
        boolean probes = !sampler.isEmpty();
        try (Ward ward = Ward.admit(directory, jdk, "-XX:+UseSerialGC", "-Xms128m")) {
            long threads = threadsOnceAttached(ward);
            assertThat(classesWereRedefined(ward)).isFalse();
            int original = ward.bytecodeOffset();
            try (Fork recorder = startRecording(ward, "a.tenure", "--sampler", probes ? "probes" : "jvm")) {
                assertThat(ward.bytecodeOffset() > original).isEqualTo(probes);
                ward.order("burst");
                Ward.signal(recorder.pid(), "TERM");
                assertThat(recorder.exit().succeeded().err()).contains("and detached");
            }

            // The burst is 100,000 arrays of 1,040 bytes.
            JsonNode explanation = explain("a.tenure");
            JsonNode site = explanation.at("/sites/0");
            assertThat(site.get("site").asText()).contains("Patient.step:");
            long margin = site.at("/margins/allocatedBytes").asLong();
            assertThat(margin).isLessThan(25_000_000);
            assertThat(site.get("allocatedBytes").asLong()).isCloseTo(104_000_000, within(5 * margin / 2));
            assertThat(explanation.at("/measured/fullCollections").asInt()).isZero();
            assertThat(ward.beans().get("gc MarkSweepCompact")).containsExactly(0);
            assertThat(Files.getPosixFilePermissions(directory.resolve("a.tenure")))
                    .isEqualTo(PosixFilePermissions.fromString("rw-------"));
            assertWhole("a.tenure");

            assertThat(ward.bytecodeOffset()).isEqualTo(original);
            assertDetached(ward, threads);
            assertThat(classesWereRedefined(ward)).isEqualTo(probes);
        }
    }

    private static boolean classesWereRedefined(Ward ward) {
        return ward.tenure("status").succeeded().out().replace('\n', ' ').matches(".* at most [\\d,]+ classes.*");
    }

    /** The JVM keeps its own attach listener for good. */
    private static long threadsOnceAttached(Ward ward) {
        ward.tenure("jcmd", "VM.uptime").succeeded();
        return ward.beans().get("threads")[0];
    }

    private void assertWhole(String file) {
        assertThat(Fork.tenure(directory, "sites", file).succeeded().out()).doesNotContain("cut short");
    }

    private void assertDetached(Ward ward, long threads) {
        await().atMost(Fork.PATIENCE).until(() -> ward.beans().get("threads")[0] == threads);
        await().atMost(Fork.PATIENCE).until(() -> !Files.exists(Path.of("/tmp/.tenure_pid" + ward.pid())));
        // The compiler's queue holds the classes of the methods in it.
        await().atMost(Fork.PATIENCE).untilAsserted(() -> {
            ward.order("gc");
            assertThat(ward.tenure("classes", "--loaders").succeeded().out()).doesNotContain("AgentLoader");
        });
        assertThat(ward.fork.err().lines()).allMatch(line -> line.startsWith("WARNING: "));
        ward.assertUnharmed();
    }

    @Test
    void refusesASecondRecorderAndDetachesWhenTheFirstIsKilled() throws Exception {
        try (Ward ward = Ward.admit(directory, Jdk.current(), "-XX:+UseG1GC")) {
            long threads = threadsOnceAttached(ward);
            int original = ward.bytecodeOffset();
            Files.writeString(directory.resolve("precious"), "kept");
            try (Fork first = startRecording(ward, "a.tenure", "--sampler", "probes")) {
                assertThat(Files.getPosixFilePermissions(Path.of("/tmp/.tenure_pid" + ward.pid())))
                        .isEqualTo(PosixFilePermissions.fromString("rwx------"));
                assertThat(ward.tenure("record", "-o", "precious", "--overwrite")
                                .failure(1))
                        .contains("already being recorded");
                assertThat(directory.resolve("precious")).hasContent("kept");
                first.process().destroyForcibly();
            }
            assertDetached(ward, threads);
            assertThat(ward.bytecodeOffset()).isEqualTo(original);

            try (Fork again = startRecording(ward, "b.tenure")) {
                ward.fork.process().destroy();
                assertThat(again.exit().succeeded().err()).contains("the JVM ended the recording");
            }
            assertWhole("b.tenure");
        }
    }

    @Test
    void startsAndStopsInAJvmLaunchedWithTheAgent() throws Exception {
        String[] flags = {"-javaagent:" + Built.AGENT, "-XX:+DisableAttachMechanism", "-XX:+UseG1GC"};
        try (Ward ward = Ward.admit(directory, Jdk.current(), flags)) {
            ward.order("buffer");
            JsonNode agent = ward.tenure("status", "--json").json().get("agent");
            assertThat(find(agent.get("buffers"), "name", "direct")
                            .get("usedBytes")
                            .asLong())
                    .isBetween(3L << 20, (3L << 20) + 65_536);
            assertThat(agent.at("/threads/0/name").asText()).isEqualTo("main");
            assertThat(agent.at("/threads/0/allocatedBytes").asLong()).isGreaterThan(150_000_000);
            assertThat(list(agent.get("poolsAfterGc"))).isNotEmpty();

            ward.tenure("record", "--duration", "100ms", "-o", "a-%p.tenure").succeeded();
            assertWhole("a-" + ward.pid() + ".tenure");
            try (Fork second = startRecording(ward, "b.tenure")) {
                ward.signal("KILL");
                assertThat(second.exit().code()).isOne();
                assertThat(second.err()).contains("died", "can be read");
            }
            assertThat(ward.fork.err()).isEmpty();
        }
    }

    @Test
    void leavesTheClassesOfAnEarlierAttachAlone() throws Exception {
        String[] flags = {"-XX:+UseSerialGC", "-XX:MetaspaceSize=256m", "-Xlog:redefine+class+load:redefined.log"};
        try (Ward ward = Ward.admit(directory, Jdk.current(), flags)) {
            ward.tenure("status", "--agent").succeeded();
            ward.tenure("record", "--sampler", "probes", "--duration", "100ms").succeeded();
            assertThat(ward.tenure("classes", "--loaders").succeeded().out()).containsPattern("AgentLoader +2 ");
            assertThat(Files.readString(directory.resolve("redefined.log")))
                    .contains("Patient")
                    .doesNotContain("dev.tenure.agent.control");
        }
    }

    @Test
    void recordsAProgramThatHasUsedNoMxBean() {
        List<String> java = List.of(Jdk.current().java(), "-XX:+UseG1GC", "-Dworkload.waitFor=never");
        try (Fork target = Fork.start(directory, java, "-jar", Built.WORKLOADS, "jackson", 0.01)) {
            long pid = target.awaitOutput("READY").pid();
            Fork.tenure(directory, "record", pid, "--duration", "100ms").succeeded();
            assertWhole("tenure-" + pid + ".tenure");
        }
    }

    @Test
    void recordsAJvmWithNoOptionAtAllAndWhatItsRunningLoopAllocates() throws Exception {
        Fork.run(
                        directory,
                        Jdk.current().tool("jar"),
                        "cfe",
                        "app.jar",
                        Ending.class.getName(),
                        "-C",
                        Built.PROGRAMS,
                        "dev/tenure/programs/agent")
                .succeeded();
        try (Fork target = Fork.start(directory, Jdk.current().java(), "-jar", "app.jar", "never")) {
            Fork.tenure(directory, "record", target.awaitOutput("running").pid(), "--duration", "1s", "-o", "a.tenure")
                    .succeeded();

            assertThat(explain("a.tenure").at("/sites/0/stack").toString()).contains("Ending.main");
        }
    }

    /** Each thread's buffer holds over a tenth of what it allocates in this time, and no collection retires it. */
    @Test
    void accountsForThreadsThatWereRunningAndAddsLittleGarbage() throws Exception {
        try (Fork target = Fork.start(
                directory,
                Jdk.current().java(),
                "-XX:+UseSerialGC",
                "-Xmn1g",
                "-Xmx2g",
                "-XX:-ResizeTLAB",
                "-XX:TLABSize=6m",
                "-cp",
                Built.PROGRAMS,
                Pool.class.getName())) {
            Fork.tenure(directory, "record", target.awaitOutput("running").pid(), "--duration", "3s", "-o", "a.tenure")
                    .succeeded();

            JsonNode explained = explain("a.tenure");
            double agent = explained.get("agentAllocatedBytes").asDouble();
            double application = explained.get("jvmAllocatedBytes").asDouble() - agent;
            assertThat(explained.get("allocatedBytes").asDouble() / application).isBetween(0.88, 1.12);
            assertThat(agent / application).isLessThan(0.04);
        }
    }

    /** The command dies as the recording starts, so that the agent's first write fails while the rest is starting. */
    @Test
    void aCommandThatHangsUpAtOnceLeavesTheJvmFreeForTheNext() throws Exception {
        try (Ward ward = Ward.admit(directory, Jdk.current(), "-javaagent:" + Built.AGENT, "-XX:+UseG1GC")) {
            Places places = new Places(ward.pid(), Places.pidNamespace(Path.of("/proc/self")));
            Path socket = Path.of("/tmp", places.socketDirectory(), places.socket());
            Files.createFile(Path.of("/tmp", places.wakeFile()));
            // The agent keeps its socket only while it has a client.
            try (Wire lease = await().atMost(Fork.PATIENCE)
                    .ignoreExceptions()
                    .until(() -> Wire.connect(socket), Objects::nonNull)) {
                lease.receive();
                for (int i = 0; i < 20; i++) {
                    try (Wire wire = Wire.connect(socket)) {
                        wire.receive();
                        wire.send(Message.of(Message.Kind.REQUEST, "record", "", false, 0));
                    }
                }
            }

            await().atMost(Fork.PATIENCE)
                    .until(() -> ward.tenure("record", "--duration", "100ms", "-o", "a.tenure")
                                    .code()
                            == 0);
            assertWhole("a.tenure");
            ward.assertUnharmed();
        }
    }

    @Test
    void sparesATargetThatIsShortOfMetaspace() throws Exception {
        try (Ward ward = Ward.admit(directory, Jdk.current(), "-XX:+UseSerialGC", "-XX:MaxMetaspaceSize=6m")) {
            assertThat(ward.tenure("record", "--sampler", "probes", "-o", "a.tenure")
                            .failure(1))
                    .contains("MaxMetaspaceSize");
            assertThat(directory.resolve("a.tenure")).doesNotExist();
            ward.assertUnharmed();
        }
        try (Ward ward = Ward.admit(directory, Jdk.current(), "-XX:+UseSerialGC", "-XX:MetaspaceSize=9m")) {
            Exit recorded = ward.tenure("record", "--sampler", "probes", "--duration", "100ms", "-o", "b.tenure");
            assertThat(recorded.err()).contains("full collection", "--allow-full-gc");
            assertThat(ward.beans().get("gc MarkSweepCompact")).containsExactly(0);

            Exit allowed = ward.tenure(
                    "record", "--sampler", "probes", "--duration", "100ms", "--allow-full-gc", "-o", "c.tenure");
            assertThat(allowed.succeeded().err()).contains("and detached").doesNotContain("--allow-full-gc");
            assertThat(ward.beans().get("gc MarkSweepCompact")[0]).isPositive();
            assertWhole("c.tenure");
            ward.assertUnharmed();
        }
    }

    @Test
    void saysWhyTheAgentCannotBeLoaded() throws Exception {
        Jdk newest = Jdk.all().get(Jdk.all().size() - 1);
        try (Ward ward = Ward.admit(directory, newest, "-XX:-EnableDynamicAgentLoading")) {
            assertThat(ward.tenure("record").failure(1)).contains("It says: ", "-XX:+EnableDynamicAgentLoading");
            ward.assertUnharmed();
        }
        try (Ward ward = Ward.admit(directory, Jdk.current(), "--limit-modules=java.management,java.instrument")) {
            assertThat(ward.tenure("status", "--agent").failure(1)).contains("jdk.management");
            assertThat(ward.fork.err()).doesNotContain("Exception");
        }
        Jdk oldest = Jdk.all().get(0);
        if (oldest.feature() < 17) {
            try (Ward ward = Ward.admit(directory, oldest)) {
                assertThat(ward.tenure("record").failure(1)).contains("needs JDK 17");
            }
        }
    }

    @Test
    void namesTheModulesThatALinkedRuntimeLacks() throws Exception {
        Path image = directory.resolve("image");
        Exit linked =
                Fork.run(directory, Jdk.current().tool("jlink"), "--add-modules=java.management", "--output", image);
        assumeTrue(linked.code() == 0, "this JDK cannot link a runtime");
        try (Ward ward = Ward.admit(directory, new Jdk(image, Jdk.current().feature()))) {
            assertThat(ward.tenure("record").failure(1)).contains("java.instrument and jdk.management", "jlink");
            ward.assertUnharmed();
        }
    }
}
