package dev.tenure.objects;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenure.harness.Built;
import dev.tenure.harness.Exit;
import dev.tenure.harness.Fork;
import dev.tenure.harness.Jdk;
import dev.tenure.programs.objects.Called;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CallsIT {
    private static final String PROGRAM = Called.class.getName();

    @TempDir
    Path directory;

    @ParameterizedTest
    @MethodSource("dev.tenure.harness.Jdk#recordable")
    void countsAreExact(Jdk jdk) {
        Exit exit =
                record(jdk, "rate=100000,interval=32k,calls=" + PROGRAM + "$*#*,calls=java.util.HashMap#putIfAbsent");
        assertThat(exit.out().lines()).containsExactly("6765", "501", "true");
        assertThat(exit.err()).isEmpty();

        Map<String, JsonNode> methods = new HashMap<>();
        Fork.tenure(directory, "calls", "calls.tenure", "--json")
                .json()
                .get("methods")
                .forEach(method -> methods.put(method.get("method").asText().replace(PROGRAM + "$", ""), method));
        // fib(n) makes 2 fib(n + 1) - 1 calls.
        assertCounted(methods.get("Work.fib"), 2 * 10_946 - 1, 20);
        assertCounted(methods.get("Work.hot"), 4_000_000, 1);
        assertCounted(methods.get("Work.fails"), 900, 3);
        assertCounted(methods.get("Work.parks"), 4_000, 4);
        assertCounted(methods.get("Work.overloaded"), 600, 1);
        assertCounted(methods.get("Work.get"), 300, 1);
        assertCounted(methods.get("Work.never"), 0, 0);
        assertCounted(methods.get("Built.<init>"), 300, 1);
        assertCounted(methods.get("Base.<init>"), 300, 1);
        assertThat(methods.get("Work.overflows").get("maxDepth").asInt()).isGreaterThan(1_000);
        assertThat(methods.get("java.util.HashMap.putIfAbsent").get("calls").asInt())
                .isGreaterThanOrEqualTo(300);
        assertThat(methods.get("Work.parks").get("p50Millis").asDouble()).isGreaterThanOrEqualTo(4.9);

        JsonNode allocates = methods.get("Work.allocates");
        assertThat(allocates.get("allocatedBytesPerCall").asDouble()).isCloseTo(4096, withinPercentage(25));
        Map<String, Double> bytesByCaller = new HashMap<>();
        allocates
                .get("callers")
                .forEach(caller -> bytesByCaller.put(
                        caller.get("frame").asText().replaceAll(".*\\.|:.*", ""),
                        caller.get("allocatedBytes").asDouble()));
        assertThat(bytesByCaller).containsOnlyKeys("often", "seldom");
        assertThat(bytesByCaller.get("often")).isGreaterThan(bytesByCaller.get("seldom"));
    }

    @Test
    void aMethodThatProbesWouldKeepFromBeingCompiledIsLeftAlone() throws IOException {
        // An increment takes 3 bytes, and HotSpot compiles up to 8,000.
        Path classes = Sources.compile(
                directory, "Sized", """
                public class Sized {
                    static int fits(int i) { %s return i; }
                    static int atTheLimit(int i) { %s return i; }
                    static int neverCompiled(int i) { %s return i; }
                    public static void main(String[] args) { System.out.println(fits(atTheLimit(neverCompiled(0)))); }
                }
                """.formatted("i++;".repeat(2_600), "i++;".repeat(2_665), "i++;".repeat(2_700)));
        String agent = "-javaagent:" + Built.AGENT + "=out=calls.tenure,calls=Sized";
        assertThat(Fork.run(directory, Jdk.current().java(), agent, "-cp", classes, "Sized")
                        .succeeded()
                        .out())
                .contains("7965");

        assertThat(Fork.tenure(directory, "calls", "calls.tenure", "--json")
                        .json()
                        .get("methods")
                        .findValuesAsText("method"))
                .contains("Sized.fits", "Sized.neverCompiled")
                .doesNotContain("Sized.atTheLimit");
        assertThat(Fork.tenure(directory, "calls", "calls.tenure").succeeded().out())
                .containsIgnoringWhitespaces("Sized.atTheLimit is missing", "too long to compile");
    }

    @Test
    void aMethodThatProbesWouldTakePastTheLimitOfClassFilesIsTheOnlyOneLeftOut() throws IOException {
        // 21,842 increments of 3 bytes are within 10 bytes of the limit.
        Path classes = Sources.compile(directory, "Huge", """
                public class Huge {
                    static int huge(int i) { %1$s return i; }
                    static int hugeToo(int i) { %1$s return i; }
                    static int small(int i) { return i + 1; }
                    public static void main(String[] args) { System.out.println(small(small(huge(hugeToo(0))))); }
                }
                """.formatted("i++;".repeat(21_842)));
        String agent = "-javaagent:" + Built.AGENT + "=out=calls.tenure,calls=Huge";
        assertThat(Fork.run(directory, Jdk.current().java(), agent, "-cp", classes, "Huge")
                        .succeeded()
                        .out())
                .contains("43686");

        JsonNode methods =
                Fork.tenure(directory, "calls", "calls.tenure", "--json").json().get("methods");
        Map<String, Long> calls = new HashMap<>();
        methods.forEach(method ->
                calls.put(method.get("method").asText(), method.get("calls").asLong()));
        assertThat(calls).isEqualTo(Map.of("Huge.small", 2L, "Huge.main", 1L, "Huge.<init>", 0L));
        assertThat(Fork.tenure(directory, "calls", "calls.tenure").succeeded().out())
                .containsIgnoringWhitespaces("Huge.huge is missing", "Huge.hugeToo is missing", "65,535 bytes");
    }

    /** The deadlock itself needs a race, so this checks what rules it out. */
    @ParameterizedTest
    @MethodSource("dev.tenure.harness.Jdk#recordable")
    void whatTracingPinnedThreadsNeedsIsLoadedBeforeTheProgramStarts(Jdk jdk) {
        assumeTrue(jdk.feature() >= 21 && jdk.feature() <= 23, "this JDK does not trace pinned threads");
        String agent = "-javaagent:" + Built.AGENT + "=out=calls.tenure,calls=" + PROGRAM + "$Work#parks";
        List<String> flags = List.of("-Djdk.tracePinnedThreads=short", "-Xlog:class+load::none");
        String loaded = Fork.run(directory, jdk.java(), flags, agent, "-cp", Built.PROGRAMS, PROGRAM)
                .succeeded()
                .out();

        assertThat(loaded.substring(0, loaded.indexOf(PROGRAM + " source")))
                .contains(
                        "java.lang.PinnedThreadPrinter$Hashes ",
                        "java.lang.StackTraceElement$HashedModules ",
                        "java.util.Formatter$FormatSpecifier ");
    }

    @Test
    void aPatternThatMatchesNothingIsNamedWithWhatItMayHaveMeant() {
        assertThat(record(Jdk.current(), "calls=" + PROGRAM + "$Work#alocates").err())
                .hasLineCount(1)
                .contains("matches no method", "Did you mean allocates?");
        assertThat(Fork.tenure(directory, "calls", "calls.tenure").failure(1)).contains("Did you mean allocates?");
    }

    @Test
    void aPatternThatMatchesEverythingIsRefusedBeforeTheProgramStarts() {
        Exit exit = Fork.tenure(
                directory,
                "record",
                "--calls",
                "*#*",
                "-o",
                "calls.tenure",
                "--",
                Jdk.current().java(),
                "-cp",
                Built.PROGRAMS,
                PROGRAM);
        assertThat(exit.failure(1)).contains("matches too much");
        assertThat(exit.out()).isEmpty();
    }

    private Exit record(Jdk jdk, String options) {
        String agent = "-javaagent:" + Built.AGENT + "=out=calls.tenure," + options;
        return Fork.run(directory, jdk.java(), "-Xmx256m", agent, "-cp", Built.PROGRAMS, PROGRAM)
                .succeeded();
    }

    private static void assertCounted(JsonNode method, long calls, int depth) {
        assertThat(method.get("calls").asLong()).as("%s", method.get("method")).isEqualTo(calls);
        assertThat(method.get("maxDepth").asInt())
                .as("%s", method.get("method"))
                .isEqualTo(depth);
    }
}
