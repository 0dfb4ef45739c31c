package dev.tenure.predict;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.tenure.harness.Exit;
import dev.tenure.harness.Fork;
import dev.tenure.harness.Jdk;
import dev.tenure.simulator.flags.Collector;
import dev.tenure.simulator.flags.FlagException;
import dev.tenure.simulator.flags.Flags;
import dev.tenure.simulator.flags.HeapSizes;
import dev.tenure.simulator.flags.Machine;
import dev.tenure.simulator.flags.Settings;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the reading of flags, and the sizes made of them, against real JVMs. */
class ErgonomicsIT {
    private static final Machine MACHINE = new Machine(4L << 30, 2);

    private static final List<String> SIZINGS = List.of(
            "-XX:MaxRAM=4g",
            "-XX:MaxRAM=200m",
            "-XX:MaxRAM=1g -XX:MaxRAMPercentage=75.0 -XX:InitialRAMPercentage=10.0",
            "-Xms99m -Xmx1001m",
            "-Xms20m -Xmx20m -Xmn10m",
            "-Xms110m -Xmx300m -Xmn100m -XX:SurvivorRatio=3",
            "-Xms256m -Xmx256m -XX:NewRatio=5",
            "-Xms128m -Xmx128m -Xmn200m",
            "-Xms32m -Xmx5g -XX:NewSize=10m -XX:MaxNewSize=90m");

    @TempDir
    Path directory;

    static List<Jdk> jdks() {
        return Jdk.all();
    }

    @ParameterizedTest
    @MethodSource("jdks")
    void sizesEqualTheJvms(Jdk jdk) {
        SoftAssertions softly = new SoftAssertions();
        for (Collector collector : List.of(Collector.SERIAL, Collector.PARALLEL, Collector.G1)) {
            for (String sizing : SIZINGS) {
                List<String> words = List.of((collector.flag() + " " + sizing).split(" "));
                HeapSizes sizes =
                        Settings.of(Flags.parse(words), jdk.feature(), MACHINE).sizes();
                Exit exit = Fork.run(directory, jdk.java(), words, "-XX:+PrintFlagsFinal", logging(jdk), "-version");
                if (exit.code() != 0 && collector == Collector.G1) {
                    // Some releases do not start G1 with a young generation above the heap.
                    continue;
                }
                String out = exit.succeeded().out();
                List<Long> ours = collector == Collector.G1
                        ? List.of(sizes.regionBytes())
                        : List.of(sizes.initialEden(), sizes.initialSurvivor(), sizes.initialOld(), sizes.maxYoung());
                List<Long> theirs = collector == Collector.G1
                        ? List.of(flag(out, "G1HeapRegionSize"))
                        : List.of(
                                number(out, "eden space (\\d+)K") << 10,
                                number(out, "from space (\\d+)K") << 10,
                                number(out, "(?:tenured|Tenured|OldGen)\\D+(\\d+)K") << 10,
                                flag(out, "MaxNewSize"));
                softly.assertThat(ours).as("%s", words).isEqualTo(theirs);
                softly.assertThat(List.of(sizes.initialHeap(), sizes.maxHeap()))
                        .as("%s", words)
                        .containsExactly(flag(out, "InitialHeapSize"), flag(out, "MaxHeapSize"));
            }
        }
        softly.assertAll();
    }

    @ParameterizedTest
    @MethodSource("jdks")
    void refusesJustWhatTheJvmRefuses(Jdk jdk) {
        for (String flags : List.of(
                "-XX:+UseSerialGC -XX:+UseG1GC",
                "-Xms64m -Xmx32m",
                "-Xmx1.5g",
                "-XX:MaxPermSize=64m",
                "-XX:+UseConcMarkSweepGC",
                "-XX:G1NewSizePercent=10",
                "-XX:+UseSerialGC -XX:SurvivorRatio=0",
                "-XX:+UseParallelGC -XX:-ScavengeBeforeFullGC")) {
            List<String> words = List.of(flags.split(" "));
            Throwable refusal = catchThrowable(() -> Settings.of(Flags.parse(words), jdk.feature(), MACHINE));

            assertThat(refusal instanceof FlagException)
                    .as("%s", words)
                    .isEqualTo(
                            Fork.run(directory, jdk.java(), words, "-version").code() != 0);
        }
    }

    @ParameterizedTest
    @MethodSource("jdks")
    void noRealFlagIsTakenForAMisspelling(Jdk jdk) {
        String all = Fork.run(
                        directory,
                        jdk.java(),
                        "-XX:+UnlockDiagnosticVMOptions",
                        "-XX:+UnlockExperimentalVMOptions",
                        "-XX:+PrintFlagsFinal",
                        "-version")
                .out();
        List<String> words = Pattern.compile("(?m)^\\s*(\\w+) (\\w+) +:?=")
                .matcher(all)
                .results()
                .map(flag -> flag.group(1).equals("bool") ? "-XX:+" + flag.group(2) : "-XX:" + flag.group(2) + "=1")
                .toList();

        assertThat(words).hasSizeGreaterThan(500);
        SoftAssertions.assertSoftly(softly -> words.forEach(
                word -> softly.check(() -> assertThatCode(() -> Flags.of(word)).doesNotThrowAnyException())));
    }

    private static String logging(Jdk jdk) {
        return jdk.feature() == 8 ? "-XX:+PrintGCDetails" : "-Xlog:gc+heap+exit,gc+exit";
    }

    private static long flag(String out, String name) {
        return number(out, " " + name + " +:?= (\\d+)");
    }

    private static long number(String out, String pattern) {
        Matcher found = Pattern.compile(pattern).matcher(out);
        assertThat(found.find()).as(pattern).isTrue();
        return Long.parseLong(found.group(1));
    }
}
