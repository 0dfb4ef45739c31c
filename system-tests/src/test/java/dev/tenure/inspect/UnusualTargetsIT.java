package dev.tenure.inspect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tenure.analysis.run.Recording;
import dev.tenure.harness.Built;
import dev.tenure.harness.Exit;
import dev.tenure.harness.Fork;
import dev.tenure.harness.Jdk;
import dev.tenure.programs.edges.Crammed;
import dev.tenure.programs.edges.Guarded;
import dev.tenure.programs.edges.Networked;
import dev.tenure.programs.edges.SystemLoader;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** JVMs whose settings leave the agent little room. It works within them, or says which one is in the way. */
@EnabledOnOs(OS.LINUX)
class UnusualTargetsIT {
    @TempDir
    Path directory;

    @Test
    void recordsWithTheAgentOnTheBootClassPath() {
        Exit exit = Fork.run(
                directory, Jdk.current().java(), "-Xbootclasspath/a:" + Built.AGENT, agent("out=a.tenure"), "-version");

        assertThat(exit.succeeded().err()).doesNotContain("tenure:");
        assertThat(Recording.read(directory.resolve("a.tenure")).end()).isNotNull();
    }

    @Test
    void namesTheSecurityManagerAndARemedyThatWorks() {
        assumeTrue(Jdk.current().feature() < 24, "this JDK has no security manager");
        try (Fork target = start(Jdk.current(), Guarded.class, "-Djava.security.manager=allow")
                .awaitOutput("ready")) {
            assertThat(record(target).failure(1))
                    .contains("security manager", "-javaagent")
                    .doesNotContain("EnableDynamic");
        }
        try (Fork target = start(Jdk.current(), Guarded.class, "-Djava.security.manager=allow", agent(""))
                .awaitOutput("ready")) {
            record(target).succeeded();
        }
        assertThat(Fork.run(
                                directory,
                                Jdk.current().java(),
                                "-Djava.security.manager",
                                agent("out=b.tenure"),
                                "-version")
                        .succeeded()
                        .err())
                .contains("tenure: the security manager", "AllPermission");
    }

    @Test
    void namesASystemClassLoaderThatTakesNoAgent() throws Exception {
        String loader = "-Djava.system.class.loader=" + SystemLoader.class.getName();
        try (Fork target = start(Jdk.current(), Networked.class, loader).awaitOutput("listens")) {
            assertThat(record(target).failure(1))
                    .contains("java.system.class.loader", "SystemLoader", "appendToClassPathForInstrumentation")
                    .doesNotContain("-javaagent");
        }
    }

    @ParameterizedTest
    @MethodSource("dev.tenure.harness.Jdk#recordable")
    void metricsOpenNoSocketBeforeMainAndTakeNoDirectMemory(Jdk jdk) throws IOException {
        int port = freePort();
        String options = "out=a.tenure,max-age=1s,keep=1,metrics=" + port;
        try (Fork target = start(jdk, Networked.class, "-Xlog:class+load:loaded.log", agent(options))
                .awaitOutput("listens")) {
            assertThat(directory.resolve("loaded.log"))
                    .content()
                    .containsSubsequence(" " + Networked.class.getName() + " ", " sun.nio.ch.Net ");
            long before = directBuffers(target);
            await().atMost(Fork.PATIENCE).ignoreExceptions().untilAsserted(() -> scrape(port));
            assertThat(directBuffers(target)).isLessThanOrEqualTo(before);
            assertThat(target.err()).isEmpty();
        }
    }

    @ParameterizedTest
    @MethodSource("dev.tenure.harness.Jdk#recordable")
    void theControlSocketLeavesMainItsNetworkSettingsAndDirectMemory(Jdk jdk) {
        for (String agent : List.of(agent(""), "-XX:+EnableDynamicAgentLoading")) {
            try (Fork target = start(jdk, Networked.class, "-XX:MaxDirectMemorySize=1", agent)
                    .awaitOutput("listens")) {
                assertThat(target.out()).contains("listens on /0.0.0.0");
                Fork.tenure(directory, "footprint", target.pid(), "java.lang.System#props")
                        .succeeded();
                assertThat(directBuffers(target)).isZero();
            }
        }
    }

    /** With 64 MB, old holds 43 under Serial and Parallel, so the rest of what is live stays in eden. */
    @ParameterizedTest
    @CsvSource({"Serial, 52", "Parallel, 48", "G1, 50"})
    void footprintStopsShortInANearlyFullHeap(String collector, int megabytes) throws IOException {
        try (Fork target = crammed(collector, megabytes)) {
            long before = fullCollections();
            Exit exit = Fork.tenure(directory, "footprint", target.pid(), Crammed.class.getName() + "#chain", "--json");

            assertThat(exit.json().get("stoppedBy").asText()).isEqualTo("heap");
            // With old full, any collection that the agent's garbage brings on is a full one.
            assertThat(fullCollections() - before).isLessThanOrEqualTo(collector.equals("G1") ? 0 : 1);
            target.tell("");
            target.exit().succeeded();
        }
    }

    @Test
    void theAgentIsNotLoadedIntoAFullHeap() {
        try (Fork target = crammed("Serial", 58)) {
            assertThat(Fork.tenure(directory, "layout", "String", "--pid", target.pid())
                            .failure(1))
                    .contains("too full");
            target.tell("");
            target.exit().succeeded();
        }
    }

    private Fork crammed(String collector, int megabytes) {
        List<String> flags = List.of(
                "-XX:+Use" + collector + "GC", "-Xms64m", "-Xmx64m", "-XX:+ExitOnOutOfMemoryError", "-Xlog:gc:gc.log");
        return Fork.start(
                        directory,
                        Jdk.current().java(),
                        flags,
                        "-cp",
                        Built.PROGRAMS,
                        Crammed.class.getName(),
                        megabytes)
                .awaitOutput("ready");
    }

    private long fullCollections() throws IOException {
        return Files.readAllLines(directory.resolve("gc.log")).stream()
                .filter(line -> line.contains("Pause Full"))
                .count();
    }

    private static long directBuffers(Fork target) {
        int seen = target.out().length();
        target.tell("");
        String line =
                await().atMost(Fork.PATIENCE).until(() -> target.out().substring(seen), out -> out.endsWith("\n"));
        return Long.parseLong(line.replace("direct buffers: ", "").strip());
    }

    private Fork start(Jdk jdk, Class<?> program, String... flags) {
        return Fork.start(
                directory, jdk.java(), "-XX:+UseG1GC", List.of(flags), "-cp", Built.PROGRAMS, program.getName());
    }

    private Exit record(Fork target) {
        return Fork.tenure(directory, "record", target.pid(), "--duration", "100ms", "-o", "a.tenure");
    }

    private static String agent(String options) {
        return "-javaagent:" + Built.AGENT + "=" + options;
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    private static String scrape(int port) throws IOException {
        try (InputStream in =
                URI.create("http://127.0.0.1:" + port + "/metrics").toURL().openStream()) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }
}
