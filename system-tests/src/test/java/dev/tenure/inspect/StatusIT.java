package dev.tenure.inspect;

import static dev.tenure.inspect.Ward.find;
import static dev.tenure.inspect.Ward.list;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tenure.harness.Fork;
import dev.tenure.harness.Jdk;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class StatusIT {
    private static final String UNLOCK = "-XX:+UnlockExperimentalVMOptions";

    private static final Pattern PROMOTING = Pattern.compile("\"promotedBytesPerSecond\":\\d{7}");

    @TempDir
    Path directory;

    /** G1 on every JDK, and each other collector on the oldest and the newest JDK that has it. */
    static Stream<Arguments> collectors() {
        return Stream.of(
                        Jdk.all().stream().map(jdk -> Arguments.of(jdk, "G1", "G1")),
                        ends("Serial", "Serial", 8, 99),
                        ends("Parallel", "Parallel", 8, 99),
                        ends("CMS", "ConcMarkSweep", 8, 13),
                        ends("ZGC", "Z", 11, 99),
                        ends("Shenandoah", "Shenandoah", 17, 99))
                .flatMap(arguments -> arguments);
    }

    private static Stream<Arguments> ends(String collector, String flag, int from, int to) {
        List<Jdk> jdks = Jdk.all().stream()
                .filter(jdk -> jdk.feature() >= from && jdk.feature() <= to)
                .toList();
        return Stream.concat(jdks.stream().limit(1), jdks.stream().skip(Math.max(1, jdks.size() - 1)))
                .map(jdk -> Arguments.of(jdk, collector, flag));
    }

    @ParameterizedTest(name = "{0} {1}")
    @MethodSource("collectors")
    void agreesWithTheMxBeansAndJstat(Jdk jdk, String collector, String flag) throws Exception {
        String use = "-XX:+Use" + flag + "GC";
        if (collector.equals("Shenandoah")) {
            assumeTrue(Fork.run(directory, jdk.java(), use, "-version").code() == 0, "not in every vendor's build");
        }
        // Interpreted, so that the code cache is at rest too.
        try (Ward ward = Ward.admit(directory, jdk, UNLOCK, use, "-Xint", "-XX:MaxMetaspaceSize=80m")) {
            boolean concurrent = collector.equals("ZGC") || collector.equals("Shenandoah");
            if (concurrent) {
                ward.order("gc");
            }
            Map<String, long[]> before = ward.beans();
            JsonNode status = ward.tenure("status", "--json").json();
            Map<String, long[]> after = ward.beans();

            assertThat(status.get("collector").asText()).isEqualTo(collector);
            assertThat(find(status.get("pools"), "role", "metaspace")
                            .get("maxBytes")
                            .asLong())
                    .isEqualTo(80 << 20);
            assertThat(find(status.get("flags"), "name", "MaxHeapSize")
                            .get("origin")
                            .asText())
                    .isEqualTo("command-line");
            assertThat(find(status.get("flags"), "name", "NewRatio")
                            .get("origin")
                            .asText())
                    .isEqualTo("default");
            assertThat(status.at("/threads/live").asLong()).isEqualTo(after.get("threads")[0]);
            assertBetween(status, "metaspace", "Metaspace", before, after);
            if (after.containsKey("Compressed Class Space")) {
                assertBetween(status, "class-space", "Compressed Class", before, after);
            }
            assertBetween(status, "code", "Code", before, after);
            if (concurrent) {
                // They collect on their own even when idle, and move in pages of 2 MB.
                assertThat(status.at("/heap/usedBytes").asLong())
                        .isCloseTo(sum(after, collector.substring(0, 1), 0), within(8L << 20));
            } else {
                assertBetween(status, "eden", "Eden", before, after);
                assertBetween(status, "survivor", "Survivor", before, after);
                assertBetween(status, "old", " Gen", before, after);
                assertMatchesJstat(status, jdk, ward.pid());
            }
            ward.assertUnharmed();
        }
    }

    /** Looking allocates a little, so a figure lies between the JVM's own from before and after. Some are in KB. */
    private static void assertBetween(
            JsonNode status, String role, String bean, Map<String, long[]> before, Map<String, long[]> after) {
        if (!find(status.get("pools"), "role", role).get("usedBytes").isNull()) {
            assertThat(sum(status, role, "usedBytes"))
                    .as("%s used", role)
                    .isBetween(sum(before, bean, 0) - (role.equals("code") ? 4096 : 1023), sum(after, bean, 0));
        }
        // The MXBean shows one survivor space only.
        if (!role.equals("survivor")) {
            assertThat(sum(status, role, "committedBytes"))
                    .as("%s committed", role)
                    .isBetween(sum(before, bean, 1), sum(after, bean, 1));
            assertThat(sum(status, role, "maxBytes")).as("%s max", role).isEqualTo(Math.max(0, sum(after, bean, 2)));
        }
    }

    private void assertMatchesJstat(JsonNode status, Jdk jdk, long pid) {
        List<String[]> lines = Fork.run(directory, jdk.tool("jstat"), "-J-Duser.language=en", "-gc", pid)
                .succeeded()
                .out()
                .lines()
                .map(line -> line.strip().split(" +", 0))
                .toList();
        Map<String, Double> jstat = new HashMap<>();
        for (int i = 0; i < lines.get(0).length; i++) {
            jstat.put(lines.get(0)[i], lines.get(1)[i].equals("-") ? 0 : Double.parseDouble(lines.get(1)[i]));
        }
        JsonNode young = find(status.get("collections"), "kind", "young");
        assertThat(young.get("count").asDouble()).isPositive().isEqualTo(jstat.get("YGC"));
        assertThat(young.get("pauseMillis").asDouble()).isCloseTo(jstat.get("YGCT") * 1000, within(1.0));
        assertThat(sum(status, "survivor", "committedBytes") / 1024.0).isEqualTo(jstat.get("S0C") + jstat.get("S1C"));
        assertThat(sum(status, "old", "usedBytes") / 1024.0).isCloseTo(jstat.get("OU"), within(0.1));
        List<JsonNode> ages = list(status.at("/tenuring/bytesByAge"));
        if (!status.get("collector").asText().equals("Parallel")) {
            assertThat(ages.stream().mapToLong(JsonNode::asLong).sum())
                    .isBetween(1L, sum(status, "survivor", "usedBytes"));
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void splitsResidentMemory() throws Exception {
        List<String> environment = List.of("env", "JAVA_TOOL_OPTIONS=-Xms128m");
        String[] flags = {"-XX:+UseG1GC", "-XX:+AlwaysPreTouch", "-XX:NativeMemoryTracking=summary"};
        try (Ward ward = Ward.admit(directory, environment, Jdk.current(), Ward.CLASSES, flags)) {
            ward.order("buffer");
            JsonNode status = ward.tenure("status", "--json").json();
            JsonNode resident = status.get("resident");

            assertThat(resident.get("heapBytes").asLong()).isCloseTo(128L << 20, within(2L << 20));
            assertThat(resident.get("stackBytes").asLong()).isBetween(100L << 10, 64L << 20);
            assertThat(resident.get("codeBytes").asLong()).isBetween(1L, sum(status, "code", "committedBytes"));
            assertThat(Stream.of("heap", "metaspace", "code", "stack", "file", "other")
                            .mapToLong(part -> resident.get(part + "Bytes").asLong())
                            .sum())
                    .isEqualTo(resident.get("totalBytes").asLong());
            assertThat(find(resident.get("tracked"), "name", "Other")
                            .get("committedBytes")
                            .asLong())
                    .isCloseTo(3L << 20, within(100L << 10));
            assertThat(find(status.get("flags"), "name", "InitialHeapSize")
                            .get("origin")
                            .asText())
                    .isEqualTo("environment");
            assertThat(ward.tenure("status").succeeded().out().lines())
                    .anyMatch(line -> line.contains("Unexplained"))
                    .allMatch(line -> line.length() <= 100 && !line.contains("hunter2"));
        }
    }

    @Test
    void watchesUntilTheTargetExits() throws Exception {
        try (Ward ward = Ward.admit(directory, Jdk.current(), "-XX:+UseSerialGC");
                Fork watch = ward.startTenure("status", "--watch", "50ms", "--json")) {
            watch.awaitOutput("\"allocatedBytesPerSecond\":0");
            ward.order("churn");
            await().atMost(Fork.PATIENCE)
                    .until(() -> PROMOTING.matcher(watch.out()).find());
            ward.fork.process().destroy();

            assertThat(watch.exit().succeeded().err()).contains("has exited");
            List<JsonNode> lines = new ArrayList<>();
            for (String line : watch.out().lines().toList()) {
                lines.add(new ObjectMapper().readTree(line));
            }
            assertThat(lines)
                    .allMatch(line -> line.get("schema").asInt() == 1 && line.has("pools"))
                    .anyMatch(line -> line.at("/rates/promotedBytesPerSecond").asLong() >= 1_000_000);
        }
    }

    private static long sum(JsonNode status, String role, String key) {
        return list(status.get("pools")).stream()
                .filter(pool -> pool.get("role").asText().equals(role))
                .mapToLong(pool -> pool.get(key).asLong())
                .sum();
    }

    private static long sum(Map<String, long[]> beans, String fragment, int figure) {
        return beans.entrySet().stream()
                .filter(bean -> bean.getValue().length == 3
                        && bean.getKey().matches(fragment.length() == 1 ? fragment + ".*" : ".*" + fragment + ".*"))
                .mapToLong(bean -> bean.getValue()[figure])
                .sum();
    }
}
