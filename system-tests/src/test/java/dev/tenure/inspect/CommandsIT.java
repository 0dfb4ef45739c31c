package dev.tenure.inspect;

import static dev.tenure.inspect.Ward.find;
import static dev.tenure.inspect.Ward.list;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenure.harness.Exit;
import dev.tenure.harness.Fork;
import dev.tenure.harness.Jdk;
import dev.tenure.programs.inspect.Patient;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CommandsIT {
    private static final String MARKER = Patient.class.getName() + "$Marker";
    private static final String FULL = "gc MarkSweepCompact";

    @TempDir
    Path directory;

    @ParameterizedTest
    @MethodSource("dev.tenure.harness.Jdk#all")
    void inspectsThreadsClassesAndStringsWithoutCollecting(Jdk jdk) throws Exception {
        try (Ward ward = Ward.admit(directory, jdk, "-XX:+UseSerialGC")) {
            ward.order("mark");
            ward.order("deadlock");
            JsonNode threads = ward.threadsWhileOneSpins();

            JsonNode spinner = threads.at("/threads/0");

            assertThat(spinner.get("state").asText()).isEqualTo("RUNNABLE");
            assertThat(spinner.get("cpuPercent").asDouble()).isBetween(1.0, 100.0);
            assertThat(spinner.at("/stack/0").asText()).matches(".*\\.Patient\\.spin:\\d+");
            assertThat(threads.get("deadlocks")).hasSize(1);
            assertThat(list(threads.at("/deadlocks/0")).stream().map(JsonNode::asText))
                    .containsExactlyInAnyOrder(Patient.ODD_NAME, "second");
            assertThat(find(threads.get("threads"), "name", "second")
                            .get("lockOwner")
                            .asText())
                    .isEqualTo(Patient.ODD_NAME);

            JsonNode classes = ward.tenure("classes", "--json").json();
            JsonNode markers = find(classes.get("classes"), "name", MARKER);
            assertThat(markers.get("instances").asLong()).isEqualTo(1234);
            assertThat(markers.get("bytes").asLong()).isEqualTo(1234 * 16);
            assertThat(find(classes.get("classes"), "name", "byte[]")
                            .get("bytes")
                            .asLong())
                    .isGreaterThan(1500 * 1000);
            assertThat(list(classes.get("loaders")))
                    .anyMatch(loader -> loader.get("type").asText().endsWith("AppClassLoader")
                            && loader.get("classes").asLong() >= 2);
            double byLoader = list(classes.get("loaders")).stream()
                    .mapToLong(loader -> loader.get("usedBytes").asLong())
                    .sum();
            assertThat(byLoader / ward.beans().get("Metaspace")[0]).isBetween(0.7, 1.3);

            JsonNode strings = ward.tenure("strings", "--json").json();
            assertThat(strings.get("buckets").asLong()).isEqualTo(jdk.feature() == 8 ? 60013 : 65536);
            assertThat(strings.get("entries").asLong(Long.MAX_VALUE)).isGreaterThan(1234);

            assertThat(ward.beans().get(FULL)).containsExactly(0);
            ward.assertUnharmed();
        }
    }

    @Test
    void showsGrowthAndCollectsOnlyWhenAsked() throws Exception {
        try (Ward ward = Ward.admit(directory, Jdk.current(), "-XX:+UseSerialGC")) {
            ward.order("mark");
            ward.order("creep");
            // On a loaded machine the thread may get no turn between two looks.
            JsonNode markers = await().atMost(Fork.PATIENCE)
                    .until(
                            () -> find(
                                    ward.tenure("classes", "--live", "--growth", "100ms", "--json")
                                            .json()
                                            .get("classes"),
                                    "name",
                                    MARKER),
                            row -> row.get("instanceGrowth").asLong() > 0);

            assertThat(markers.get("instanceGrowth").asLong())
                    .isLessThanOrEqualTo(markers.get("instances").asLong() - 1234);
            assertThat(markers.get("byteGrowth").asLong())
                    .isEqualTo(16 * markers.get("instanceGrowth").asLong());
            Map<String, long[]> beans = ward.beans();
            assertThat(beans.get(FULL)[0]).isGreaterThanOrEqualTo(2);

            ward.order("deadlock");
            assertThat(ward.tenure("threads", "--interval", "10ms").succeeded().out())
                    .contains("Deadlock: ", "odd \"name\"\\u000a\\u001b[2J")
                    .doesNotContain("\u001b");
        }
    }

    /** The commonest forms do without picocli; an option, or {@code --verbose} in front, brings it in. */
    @Test
    void aCommandAnswersAlikeWithAndWithoutPicocli() throws Exception {
        try (Ward ward = Ward.admit(directory, Jdk.current(), "-Xint")) {
            ward.tenure("strings").succeeded();
            for (List<?> command : List.of(
                    List.of("agent-path"),
                    List.of("strings", ward.pid()),
                    List.of("jcmd", ward.pid(), "VM.flags", "-all"),
                    List.of("frames", Patient.class.getName() + "#spin", "--cp", Ward.CLASSES))) {
                assertThat(Fork.tenure(directory, command).succeeded().out())
                        .isEqualTo(Fork.tenure(directory, "--verbose", command)
                                .succeeded()
                                .out());
            }
            assertThat(Fork.tenure(directory, "strings", ward.pid(), "more").failure(2))
                    .contains("more");
            assertThat(Fork.tenure(directory, "strings", "--help").succeeded().out())
                    .startsWith("Usage");
        }
    }

    @ParameterizedTest
    @MethodSource("dev.tenure.harness.Jdk#all")
    void readsTheCountersThatJcmdReads(Jdk jdk) throws Exception {
        try (Ward ward = Ward.admit(directory, jdk, "-Xint", "-XX:+UseSerialGC")) {
            List<String> theirs = Fork.run(directory, jdk.tool("jcmd"), ward.pid(), "PerfCounter.print")
                    .succeeded()
                    .out()
                    .lines()
                    .toList();
            List<String> ours = ward.tenure("jcmd", "PerfCounter.print")
                    .succeeded()
                    .out()
                    .lines()
                    .toList();

            assertThat(ours).hasSameSizeAs(theirs);
            assertThat(theirs)
                    .filteredOn(
                            line -> line.matches("(java\\.property|sun\\.perfdata|sun\\.gc\\.(collector|policy))\\..*"))
                    .hasSizeGreaterThan(20)
                    .isSubsetOf(ours);
        }
    }

    @Test
    void passesThroughToJcmd() throws Exception {
        try (Ward ward = Ward.admit(directory, Jdk.current())) {
            for (List<String> command : List.of(List.of("VM.flags", "-all"), List.of("No.such"), List.of("GC.run"))) {
                Exit ours = ward.tenure("jcmd", command);
                Exit theirs = Fork.run(directory, Jdk.current().tool("jcmd"), ward.pid(), command);
                assertThat(List.of(ours.code(), ours.out(), ours.err()))
                        .isEqualTo(List.of(theirs.code(), theirs.out(), theirs.err()));
            }
        }
    }
}
