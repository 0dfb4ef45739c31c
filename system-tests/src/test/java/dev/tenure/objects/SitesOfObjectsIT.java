package dev.tenure.objects;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenure.harness.Built;
import dev.tenure.harness.Exit;
import dev.tenure.harness.Fork;
import dev.tenure.harness.Jdk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Headers and padding, resizing, escapes and diffs, all from one program and an edited copy of it. */
class SitesOfObjectsIT {
    private static final String SOURCE = """
            public class Shop {
                static volatile Object sink;
                static final Object[] RECENT = new Object[20_000];
                static class Base { byte flag; }
                static class Order extends Base { long id; Object customer; }
                record Point(int x, int y) {}
                //
                static Point at(int i) { return new Point(i, i); }
                static int sums(int n) { int sum = 0; for (int i = 0; i < n; i++) sum += at(i).x(); return sum; }
                static void keeps(int n) { for (int i = 0; i < n; i++) sink = at(i); }
                static void orders(int n) { for (int i = 0; i < n; i++) RECENT[i] = new Order(); }
                static void names(int n) { for (int i = 0; i < n; i++) sink = new byte[11]; }
                static void lists(int n) { for (int i = 0; i < n; i++) sink = new Object[5]; }
                public static void main(String[] args) {
                    var threads = (com.sun.management.ThreadMXBean) java.lang.management.ManagementFactory.getThreadMXBean();
                    long before = threads.getCurrentThreadAllocatedBytes();
                    for (int round = 0; round < 5_000; round++) {
                        sums(args.length * 20_000); keeps(1_000); orders(1_000); names(1_000); lists(1_000);
                    }
                    System.out.println(threads.getCurrentThreadAllocatedBytes() - before);
                }
            }
            """;
    private static final Jdk NEWEST = Jdk.all().get(Jdk.all().size() - 1);

    @TempDir
    static Path directory;

    private static Path classes;

    @BeforeAll
    static void record() throws IOException {
        classes = Sources.compile(directory, "Shop", SOURCE);
        run(classes, List.of(agent("base")));
    }

    @Test
    void sitesShowHeadersAndPadding() {
        JsonNode sites =
                Fork.tenure(directory, "sites", "base", "--json").json().get("sites");
        // 12 of header, 13 of fields and 7 of padding.
        JsonNode order = find(sites, "Shop.orders");
        assertThat(share(order, "headerBytes")).isCloseTo(12 / 32.0, within(1e-4));
        assertThat(share(order, "paddingBytes")).isCloseTo(7 / 32.0, within(1e-4));
        assertThat(order.at("/layout/fields").findValuesAsText("name"))
                .containsExactlyInAnyOrder("flag", "id", "customer");
        // 16 of header, 11 of elements and 5 of padding.
        assertThat(share(find(sites, "Shop.names"), "paddingBytes")).isCloseTo(5 / 32.0, within(1e-4));
    }

    @Test
    void whatIfResizesObjectsAsTheJvmDoes() {
        List<String> flags = new ArrayList<>(List.of("-XX:-UseCompressedOops", "-XX:ObjectAlignmentInBytes=16"));
        if (NEWEST.feature() >= 25) {
            flags.add("-XX:+UseCompactObjectHeaders");
        }
        double plain = run(classes, List.of());
        for (String flag : flags) {
            JsonNode answer = Fork.tenure(directory, "whatif", "base", "--json", "--", flag)
                    .json();
            double real = run(classes, List.of(flag)) / plain;
            assertThat(answer.get("predictedAllocatedBytes").asDouble()
                            / answer.get("allocatedBytes").asDouble())
                    .as(flag)
                    .isCloseTo(real, within(0.03));
            assertThat(answer.at("/predicted/youngCollections").asDouble()
                            / answer.at("/model/youngCollections").asDouble())
                    .as(flag)
                    .isCloseTo(real, within(0.06));
        }
    }

    @Test
    void anAllocationThatEscapesInOneCallerOnlyIsRankedFirst() {
        run(classes, List.of(agent("escapes,sampler=probes"), "-Xbatch"), "sum");
        JsonNode first = Fork.tenure(directory, "sites", "escapes", "--by", "eliminated", "--json")
                .json()
                .at("/escapes/0");
        assertThat(first.get("site").asText()).startsWith("Shop.at:");
        assertThat(first.get("callers"))
                .hasSize(2)
                .allSatisfy(caller -> assertThat(caller.get("eliminatedShare").asDouble())
                        .isCloseTo(caller.get("caller").asText().startsWith("Shop.sums") ? 1 : 0, within(0.1)));
    }

    @Test
    void diffPassesOverShiftedLinesAndFailsOnGrowth() throws IOException {
        String shifted = SOURCE.replace("//", "\n\n\n");
        run(Sources.compile(directory, "Shop", shifted), List.of(agent("shifted")));
        run(Sources.compile(directory, "Shop", shifted.replace("byte[11]", "byte[111]")), List.of(agent("grown")));

        assertThat(Fork.tenure(directory, "diff", "base", "shifted", "--fail-over", "10%")
                        .succeeded()
                        .out())
                .doesNotContain("Shop.");
        Exit grown = Fork.tenure(directory, "diff", "base", "grown", "--fail-over", "10%", "--by", "allocated");
        assertThat(grown.code()).isEqualTo(3);
        assertThat(grown.out()).contains("byte[] from Shop.names:15").doesNotContain("Shop.lists");
        Fork.tenure(directory, "diff", "grown", "base", "--fail-over", "10%", "--by", "allocated")
                .succeeded();
    }

    @Test
    void diffTellsLiveBytesFromGarbageInOld() throws IOException {
        // Nothing collects old after the middle, unless asked to. Each run's queue leaves as much garbage there.
        Path job = Sources.compile(directory, "Shop", """
                public class Shop {
                    static final Object[] QUEUE = new Object[3_000], KEPT = new Object[20_000];
                    static void queues(int n) { for (int i = 0; i < n; i++) QUEUE[i % QUEUE.length] = new long[125]; }
                    static void keeps(int n) { for (int i = 0; i < n; i++) KEPT[i] = new byte[1_000]; }
                    public static void main(String[] args) {
                        keeps(Integer.parseInt(args[0])); queues(20_000); System.gc(); queues(100_000);
                        if (args.length > 1) System.gc();
                        System.out.println(0);
                    }
                }
                """);
        List<String> roomy = List.of("-Xms128m", "-Xmx128m");
        run(job, List.of(roomy, agent("uncollected")), "8000");
        run(job, List.of(roomy, agent("collected")), "8000", "gc");
        run(job, List.of(roomy, agent("more")), "16000");

        assertThat(Fork.tenure(directory, "diff", "collected", "uncollected", "--by", "live", "--fail-over", "10%")
                        .succeeded()
                        .out())
                .doesNotContain("Shop.");
        assertThat(Fork.tenure(directory, "diff", "uncollected", "more", "--by", "live")
                        .succeeded()
                        .out())
                .contains("Shop.keeps")
                .doesNotContain("Shop.queues");
    }

    private static String agent(String file) {
        return "-javaagent:" + Built.AGENT + "=rate=50000,interval=32k,out=" + file;
    }

    /** Returns the bytes that it allocated. */
    private static double run(Path classes, List<?> flags, String... arguments) {
        return Double.parseDouble(Fork.run(
                        directory,
                        NEWEST.java(),
                        "-XX:+UseSerialGC",
                        "-Xms64m",
                        "-Xmx64m",
                        "-Xmn12m",
                        flags,
                        "-cp",
                        classes,
                        "Shop",
                        List.of(arguments))
                .succeeded()
                .out()
                .strip());
    }

    private static JsonNode find(JsonNode sites, String method) {
        return StreamSupport.stream(sites.spliterator(), false)
                .filter(site -> site.get("site").asText().startsWith(method))
                .findFirst()
                .orElseThrow();
    }

    private static double share(JsonNode site, String key) {
        return site.get(key).asDouble() / site.get("allocatedBytes").asDouble();
    }
}
