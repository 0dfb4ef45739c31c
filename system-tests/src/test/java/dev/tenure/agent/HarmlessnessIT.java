package dev.tenure.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.site.Estimate;
import dev.tenure.harness.Built;
import dev.tenure.harness.Exhaustive;
import dev.tenure.harness.Fork;
import dev.tenure.harness.Jdk;
import dev.tenure.harness.Recorded;
import dev.tenure.programs.agent.Awkward;
import dev.tenure.programs.agent.Generations;
import dev.tenure.programs.agent.LinkAll;
import dev.tenure.programs.agent.Particular;
import dev.tenure.recording.RecordingReader;
import dev.tenure.recording.event.Skipped;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.eclipse.jdt.core.compiler.batch.BatchCompiler;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The application behaves as it would without the agent. */
class HarmlessnessIT {
    private static final String JDKS = "dev.tenure.harness.Jdk#recordable";

    private static final String SAMPLERS = "dev.tenure.harness.Recorded#samplers";

    @TempDir
    Path directory;

    @ParameterizedTest
    @MethodSource(SAMPLERS)
    void whatMainChoosesStillTakesEffect(Jdk jdk, String sampler) {
        Recorded recorded = Recorded.withOptions(sampler, jdk, directory, Particular.class.getName())
                .quietly();

        assertThat(recorded.exit().out().lines())
                .containsExactly("IPv4 alone", "sorted", "parallelism 7", "Asia/Kathmandu", "direct 0");
    }

    @ParameterizedTest
    @MethodSource(JDKS)
    void byDefaultNoClassIsChangedAndLittleMetaspaceIsTaken(Jdk jdk) {
        Recorded recorded = Recorded.run(
                        jdk,
                        directory,
                        "-Xlog:redefine+class+load",
                        "-XX:MaxMetaspaceSize=12m",
                        Generations.class.getName())
                .quietly();
        RecordedRun run = RecordedRun.read(recorded.file());

        assertThat(recorded.exit().out()).isEqualToIgnoringNewLines("20000");
        assertThat(run.history()
                        .pools()
                        .metaspace(run.recording().lastUsage().pools())
                        .used())
                .isBetween(1L, 4L << 20);
    }

    @ParameterizedTest
    @MethodSource(SAMPLERS)
    void anAwkwardProgramFindsNothingAmissAndIsStillSampled(Jdk jdk, String sampler) {
        Recorded recorded = Recorded.withOptions(
                        sampler,
                        jdk,
                        directory,
                        "-Xss300k",
                        "-Xmx128m",
                        "-Dpassword=property-secret",
                        Awkward.class.getName(),
                        "argument-secret")
                .quietly();
        RecordedRun run = RecordedRun.read(recorded.file());
        Estimate afterwards = Recorded.under(run, "afterwards").allocated();
        StringBuilder everything = new StringBuilder();
        RecordingReader.read(recorded.file(), everything::append);

        assertThat(recorded.exit().out().lines())
                .containsExactly("logging OwnLogManager", "threads 1", "overflows 30", "unloaded true");
        assertThat(afterwards.bytes()).isCloseTo(200L << 20, within(5 * afterwards.margin() / 2));
        assertThat(afterwards.margin()).isLessThan(100L << 20);
        assertThat(everything).contains("afterwards").doesNotContain("secret");
    }

    @ParameterizedTest
    @MethodSource(JDKS)
    void everyClassOfJavaBaseVerifies(Jdk jdk) {
        assertAllVerify(jdk, List.of("java.base"), 6_000);
    }

    @Test
    void everyClassOfTheWorkloadsLibrariesVerifies() throws IOException {
        try (Stream<Path> jars = Files.list(Built.WORKLOADS.resolveSibling("lib"))) {
            assertAllVerify(Jdk.current(), jars.toList(), 5_000);
        }
    }

    @Test
    void everyClassOfKotlinScalaAndGroovyVerifies() {
        List<Path> jars = Stream.of("kotlin-stdlib", "kotlinx-coroutines-core-jvm", "scala-library", "groovy")
                .map(Built::hostLibrary)
                .toList();
        assertAllVerify(Jdk.current(), jars, 8_000);
    }

    @Exhaustive
    @ParameterizedTest
    @MethodSource(JDKS)
    void everyClassOfTheJdkVerifies(Jdk jdk) {
        List<String> modules = Fork.run(directory, jdk.java(), "--list-modules")
                .out()
                .lines()
                .map(module -> module.split("@", 2)[0])
                .toList();
        assertAllVerify(jdk, modules, 20_000);
    }

    /** ECJ's own jar was compiled by ECJ, and the sample has what it compiles differently from javac. */
    @Test
    void whatEcjCompiledVerifies() throws Exception {
        Files.writeString(directory.resolve("Sample.java"), """
                public class Sample {
                    Sample(Object a, long b) {}
                    static Object run(int n) {
                        new Object();
                        new Sample(n > 0 ? new int[n][2] : "a" + n, n);
                        return new Sample(switch (n) {
                            case 1 -> { for (;;) { if (n++ > 9) yield new Sample(new int[1].clone(), 1 / n); } }
                            default -> new StringBuilder("x").toString();
                        }, 2L);
                    }
                }""");
        StringWriter messages = new StringWriter();
        String[] arguments = {
            "-17",
            "-nowarn",
            "-d",
            directory.resolve("classes").toString(),
            directory.resolve("Sample.java").toString()
        };
        assertThat(BatchCompiler.compile(arguments, new PrintWriter(messages), new PrintWriter(messages), null))
                .as("%s", messages)
                .isTrue();

        Path ecj = Path.of(BatchCompiler.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        assertAllVerify(Jdk.current(), List.of(directory.resolve("classes"), ecj), 700);
    }

    private void assertAllVerify(Jdk jdk, List<?> sources, int atLeast) {
        Recorded recorded = Recorded.withProbes(
                        jdk,
                        directory,
                        "-XX:+UnlockDiagnosticVMOptions",
                        "-XX:+BytecodeVerificationLocal",
                        "-XX:TieredStopAtLevel=1",
                        "-Djava.awt.headless=true",
                        LinkAll.class.getName(),
                        sources)
                .quietly();

        assertThat(Integer.parseInt(recorded.exit().out().strip())).isGreaterThan(atLeast);
        assertThat(recorded.explanation().coverage().skipped())
                .allMatch(skipped -> skipped.reason().contains("too long"))
                .hasSizeLessThan(atLeast / 100 + 20);
    }

    @Test
    void aClassNewerThanTheLibraryIsLeftAloneWithOneWarning() throws IOException {
        Path classes = Files.createDirectories(directory.resolve("classes"));
        byte[] future = Files.readAllBytes(
                Built.PROGRAMS.resolve(Awkward.class.getName().replace('.', '/') + ".class"));
        ByteBuffer.wrap(future).putShort(6, (short) 200);
        Files.write(classes.resolve("First.class"), future);
        Files.write(classes.resolve("Second.class"), future);

        Recorded recorded = Recorded.withProbes(Jdk.current(), directory, LinkAll.class.getName(), classes);

        // The JVM's own complaint shows that it got the class as it was.
        assertThat(recorded.exit().err().lines().filter(line -> line.contains("class file version 200")))
                .hasSize(2);
        assertThat(recorded.exit().err().lines().filter(line -> line.startsWith("tenure:")))
                .singleElement()
                .asString()
                .contains("Upgrade Tenure");
        assertThat(recorded.explanation().coverage().skipped())
                .extracting(Skipped::name)
                .containsExactlyInAnyOrder("First", "Second");
    }

    @Test
    void theJarPutsNoOtherLibrarysNamesOnTheApplicationsClassPath() throws IOException {
        try (JarFile jar = new JarFile(Built.AGENT.toFile())) {
            assertThat(jar.stream()
                            .map(JarEntry::getName)
                            .filter(name -> !name.startsWith("META-INF/") || name.startsWith("META-INF/services/")))
                    .isNotEmpty()
                    .allMatch(name -> name.startsWith("dev/tenure/")
                            || name.matches("(java/lang|jdk/internal/misc)/Tenure.*")
                            || name.endsWith("/"));
        }
    }
}
