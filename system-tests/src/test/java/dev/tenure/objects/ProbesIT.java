package dev.tenure.objects;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.site.Estimate;
import dev.tenure.harness.Built;
import dev.tenure.harness.Exit;
import dev.tenure.harness.Fork;
import dev.tenure.harness.Jdk;
import dev.tenure.harness.Recorded;
import dev.tenure.programs.agent.Indirect;
import dev.tenure.recording.event.Skipped;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What the bytecode probes see, and what changing classes does to a running program. */
class ProbesIT {
    private static final String JDKS = "dev.tenure.harness.Jdk#recordable";

    /** The sampler under test, as the agent and the command take it. */
    private static final List<String> PROBES = List.of("--sampler", "probes");

    private static final String AGENT_PROBES = ",sampler=probes";

    /** For each line on its input, it allocates and then prints the line and the parameter names of its classes. */
    private static final String SHOP = """
            import java.io.*;
            import java.nio.file.*;
            import java.util.*;
            import java.util.function.Supplier;

            public class Shop {
                static class Item { long a, b; }
                static class Late { static final Supplier<Item> ITEMS = Item::new; }
                static class Idle { void rest(int hours) {} }
                static class Stale { static Object order(int before) { return new int[1]; } }
                public static class Generated { static Object order(int g\\u00f6ds) { return new int[1]; } }
                public static class Broken { static Object order(Missing missing) { return new int[1]; } }
                static class Missing {}
                record Line(String article) { static Object order() { return new int[1]; } }

                /** Defines classes that have no file, and finds no others but the JDK's. */
                static class Generator extends ClassLoader {
                    Generator() { super(null); }
                    Class<?> define(String name) throws IOException {
                        byte[] bytes = Shop.class.getResourceAsStream(name + ".class").readAllBytes();
                        return defineClass(name, bytes, 0, bytes.length);
                    }
                }

                static final Supplier<Item> EARLY = Item::new;
                static volatile Object sink;
                static Class<?> broken;

                static Object order(final int amount, long price) { return new int[amount]; }

                static void late() { for (int i = 0; i < 300_000; i++) sink = Late.ITEMS.get(); }

                public static void main(String[] args) throws Exception {
                    List<Class<?>> types = List.of(
                            Shop.class, Stale.class, new Generator().define("Shop$Generated"));
                    broken = new Generator().define("Shop$Broken");
                    sink = List.of(new Idle(), new Line(""));
                    System.out.println("ready");
                    BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
                    for (String line; (line = in.readLine()) != null; ) {
                        late();
                        List<String> names = new ArrayList<>();
                        for (Class<?> type : types)
                            for (var method : type.getDeclaredMethods())
                                if (method.getName().equals("order"))
                                    for (var parameter : method.getParameters()) names.add(parameter.toString());
                        names.add(Line.class.getDeclaredConstructors()[0].getParameters()[0].getName());
                        System.out.println(line + names.toString().replace('\\u00f6', 'o') + line + ".");
                    }
                }
            }
            """;

    private static final String NAMES = "[final int amount, long price, int before, int gods, article]";

    @TempDir
    Path directory;

    @ParameterizedTest
    @MethodSource(JDKS)
    void constructorReferencesAndClonesCountOnceAndDoNotEscape(Jdk jdk) {
        Recorded recorded = Recorded.withOptions(
                        AGENT_PROBES + ",interval=48k,rate=100000",
                        jdk,
                        directory,
                        "-Xbatch",
                        "-Xmn300m",
                        Indirect.class.getName())
                .quietly();
        RecordedRun run = RecordedRun.read(recorded.file());
        Map<String, Long> plain =
                counted(Fork.run(directory, jdk.java(), "-Xbatch", "-cp", Built.PROGRAMS, Indirect.class.getName()));

        // Had they escaped, these objects would have taken 9.6 MB.
        assertThat(counted(recorded.exit()).get("local")).isLessThan(3_000_000);
        assertThat(Recorded.under(run, "local").eliminated().bytes()).isPositive();
        plain.keySet().removeAll(List.of("warmUp", "local"));
        assertThat(plain).hasSize(6).allSatisfy((kind, bytes) -> assertEstimates(run, kind, bytes));
    }

    /** The bytes of each kind by the JVM's count, which includes what an agent allocates on the program's thread. */
    private static Map<String, Long> counted(Exit exit) {
        Map<String, Long> bytes = new HashMap<>();
        exit.succeeded()
                .out()
                .lines()
                .map(line -> line.split(" ", 2))
                .forEach(kind -> bytes.put(kind[0], Long.valueOf(kind[1])));
        return bytes;
    }

    private static void assertEstimates(RecordedRun run, String method, long bytes) {
        Estimate estimate = Recorded.under(run, method).allocated();
        assertThat(estimate.bytes()).as(method).isCloseTo(bytes, within(5 * estimate.margin() / 2 + bytes / 25));
        assertThat(estimate.margin()).as(method).isLessThan(bytes / 3);
    }

    @ParameterizedTest
    @MethodSource(JDKS)
    @EnabledOnOs(OS.LINUX)
    void anAttachTellsItsCostAndWhatItCannotSeeAndKeepsParameterNames(Jdk jdk) throws IOException {
        try (Fork shop = openShop(jdk)) {
            String said = recordOneOrder(shop, PROBES);

            Matcher cost = Pattern.compile("(?s)adding probes will change up to \\d+ classes.* about (\\d+) pauses"
                            + ".*Ctrl-C.* took (\\d+) pauses \\(\\d+ ms in all.* MB of metaspace")
                    .matcher(said);
            assertThat(cost.find()).as(said).isTrue();
            long pauses = Files.readAllLines(directory.resolve("changed.log")).stream()
                    .filter(line -> line.contains("Safepoint \"RedefineClasses\""))
                    .count();
            assertThat(Long.parseLong(cost.group(2))).isEqualTo(pauses);
            assertThat(Long.parseLong(cost.group(1))).isBetween(pauses / 2, pauses * 2);

            RecordedRun run = RecordedRun.read(directory.resolve("shop.tenure"));
            assertEstimates(run, "late", 300_000 * 32);
            List<String> skipped = run.recording().all(Skipped.class).stream()
                    .map(Skipped::name)
                    .toList();
            assertThat(skipped).contains("Shop$Item::new of Shop").doesNotContain("Shop$Item::new of Shop$Late");
            // Its names are in no file, and reflection fails on it.
            assertThat(skipped.contains("Shop$Broken")).isEqualTo(jdk.feature() < 21);

            // The second time, the JVM starts from the class files that it kept the first time.
            recordOneOrder(shop, PROBES);
        }
    }

    @ParameterizedTest
    @MethodSource(JDKS)
    @EnabledOnOs(OS.LINUX)
    void watchingCallsOnAttachTellsItsCostAndKeepsParameterNames(Jdk jdk) throws IOException {
        try (Fork shop = openShop(jdk)) {
            String said = recordOneOrder(shop, List.of("--calls", "Shop*#order"));

            assertThat(said).containsSubsequence("watching calls will change up to 5 classes", "Ctrl-C", " took ");
            assertThat(Files.readString(directory.resolve("changed.log")))
                    .contains("name=Shop$Line, count=2")
                    .doesNotContain("Shop$Idle");
        }
    }

    /** Starts the program, and then replaces the file of one of its classes, as a deployment might. */
    private Fork openShop(Jdk jdk) throws IOException {
        Path classes = Sources.compile(directory, "Shop", SHOP, "-parameters", "--release=17");
        Path newer = Sources.compile(directory, "Shop", SHOP.replace("before", "after"), "-parameters", "--release=17");
        String log = "-Xlog:safepoint,redefine+class+load:changed.log";
        Fork shop = Fork.start(directory, jdk.java(), "-XX:+UseG1GC", "-Xmx128m", log, "-cp", classes, "Shop");
        shop.awaitOutput("ready");
        Files.write(classes.resolve("Shop$Stale.class"), Files.readAllBytes(newer.resolve("Shop$Stale.class")));
        return shop;
    }

    /** Checks the names while it records and afterwards, and returns what the command printed. */
    private String recordOneOrder(Fork shop, List<String> options) {
        List<String> sampling = List.of("--rate", "100000", "--interval", "8k", "--overwrite", "-o", "shop.tenure");
        try (Fork recorder = Fork.start(directory, Fork.tenureCommand(), "record", shop.pid(), options, sampling)) {
            await().atMost(Fork.PATIENCE)
                    .until(() -> recorder.err().contains("Ctrl-C")
                            || !recorder.process().isAlive());
            assertNames(shop, "during" + recorder.pid());
            recorder.process().destroy();
            String said = recorder.exit().succeeded().err();
            assertNames(shop, "after" + recorder.pid());
            return said;
        }
    }

    private static void assertNames(Fork shop, String label) {
        shop.tell(label);
        assertThat(shop.awaitOutput(label + ".").out()).contains(label + NAMES);
    }

    /** Each of these classes reads a system property once, as it is initialised, so main could no longer set it. */
    @ParameterizedTest
    @MethodSource(JDKS)
    void probesAndCallsFixNoMoreSettingsThanTheDefaultSampler(Jdk jdk) throws IOException {
        Path classes = Sources.compile(
                directory, "Start", "class Start { static int n = 1; public static void main(String[] a) {} }");

        assertThat(settingsFixedBeforeMain(jdk, classes, AGENT_PROBES + ",calls=Start"))
                .isSubsetOf(settingsFixedBeforeMain(jdk, classes, ""));
    }

    private List<String> settingsFixedBeforeMain(Jdk jdk, Path classes, String options) {
        String agent = Recorded.agent("out=start.tenure,overwrite" + options);
        String log = Fork.run(directory, jdk.java(), "-Xlog:class+init", agent, "-cp", classes, "Start")
                .succeeded()
                .out();
        String beforeMain = log.substring(0, log.indexOf("Initializing 'Start'"));
        return Stream.of("java/util/Arrays$LegacyMergeSort", "java/net/InetAddress", "sun/nio/ch/IOUtil")
                .filter(name -> beforeMain.contains("Initializing '" + name + "'"))
                .toList();
    }

    /** A JDK without Graal takes the flag as long as it compiles nothing with it. */
    @Test
    void graalIsRefusedInOneLine() {
        List<String> graal =
                List.of("-XX:+UnlockExperimentalVMOptions", "-XX:+UseJVMCICompiler", "-XX:TieredStopAtLevel=1");
        assumeTrue(Fork.run(directory, Jdk.current().java(), graal, "-version").code() == 0, "this JDK has no JVMCI");

        Recorded recorded =
                Recorded.withOptions(AGENT_PROBES, Jdk.current(), directory, graal, Indirect.class.getName());

        assertThat(recorded.exit().succeeded().err()).hasLineCount(1).contains("Graal", "default sampler");
        assertThat(recorded.exit().out()).contains("local");
    }
}
