package dev.tenure.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenure.analysis.run.Recording;
import dev.tenure.harness.Built;
import dev.tenure.harness.Exit;
import dev.tenure.harness.Fork;
import dev.tenure.harness.Jdk;
import dev.tenure.harness.Recorded;
import dev.tenure.programs.agent.Ending;
import dev.tenure.programs.agent.Generations;
import dev.tenure.programs.agent.LargeArrays;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Where the JVM withholds something, the agent does without it or refuses, and what it could not see is unknown. */
class TrialsIT {
    @TempDir
    Path directory;

    private JsonNode explain() {
        return Fork.tenure(directory, "explain", "run.tenure", "--json").json();
    }

    @Test
    void underCheckedJniNothingIsFollowedAndNothingIsTakenForAlive() {
        Recorded recorded = Recorded.run(
                Jdk.current(), directory, "-Xcheck:jni", "-XX:+UseG1GC", "-Xmx200m", LargeArrays.class.getName());
        JsonNode json = explain();

        // JDK 17 warns of its own method that lists the loaded classes.
        assertThat(recorded.exit().succeeded().out().lines())
                .allMatch(line -> line.startsWith("WARNING: JNI local refs") || line.startsWith("\tat "));
        assertThat(json.at("/sites/0/allocatedBytes").asLong()).isGreaterThan(400_000_000);
        assertThat(json.at("/sites/0/liveBytes").isNull()).isTrue();
        assertThat(json.at("/sites/0/promotedBytes").isNull()).isTrue();
        assertThat(json.get("verdict").asText()).contains("-Xcheck:jni");
        assertThat(Fork.tenure(directory, "leaks", "run.tenure").out()).startsWith("Not enough evidence");
        assertThat(Fork.tenure(directory, "tune", "run.tenure").failure(1)).contains("-Xcheck:jni");
    }

    @Test
    void withoutTheCountersCollectionsAndPromotionAreStillSeen() {
        Recorded recorded = Recorded.run(
                        Jdk.current(),
                        directory,
                        List.of("-XX:-UsePerfData", "-XX:+UseSerialGC", "-Xms160m", "-Xmx160m", "-Xmn40m"),
                        Generations.class.getName(),
                        "until-collected")
                .quietly();
        JsonNode json = explain();

        assertThat(json.at("/measured/youngCollections").asLong())
                .isEqualTo(recorded.gc().young());
        assertThat(json.get("verdict").asText()).contains("Generations.cached");
        assertThat(json.get("notes").toString()).contains("causes", "-XX:-UsePerfData");
    }

    @Test
    void withoutStackTracesItRefuses() {
        Recorded recorded =
                Recorded.run(Jdk.current(), directory, "-XX:-StackTraceInThrowable", Ending.class.getName(), "at-once");

        assertThat(recorded.exit().succeeded().err())
                .hasLineCount(1)
                .contains("-XX:-StackTraceInThrowable", "runs unrecorded");
        assertThat(recorded.file()).doesNotExist();
    }

    @Test
    void onAProcessorWithoutTheNativeLibraryALaunchHasSitesFromTheProbes() {
        Recorded recorded = Recorded.run(
                Jdk.current(), directory, "-Dos.arch=vax", "-XX:+UseSerialGC", Generations.class.getName());
        JsonNode json = explain();

        assertThat(recorded.exit().succeeded().err()).hasLineCount(1).contains("no native library", "probes");
        assertThat(json.get("sampler").asText()).isEqualTo("probes");
        assertThat(json.at("/sites/0/allocatedBytes").asLong()).isPositive();
        assertThat(json.at("/sites/0/liveBytes").isNull()).isTrue();
    }

    @Test
    @EnabledOnOs(value = OS.LINUX, architectures = "amd64")
    void besideAnotherProfilerALaunchUsesTheProbesAndAnAttachNamesThem() throws IOException {
        Path library = directory.resolve("libasyncProfiler.so");
        try (ZipFile jar = new ZipFile(Built.ASYNC_PROFILER.toFile())) {
            Files.copy(jar.getInputStream(jar.getEntry("linux-x64/libasyncProfiler.so")), library);
        }
        List<String> java = List.of(
                Jdk.current().java(),
                "-agentpath:" + library + "=start,alloc,live,file=async.jfr",
                "-XX:+UseG1GC",
                "-Xmx128m",
                "-cp",
                Built.PROGRAMS.toString());

        Exit launched = Fork.run(directory, java, Recorded.agent("out=run.tenure"), Generations.class.getName());

        assertThat(launched.succeeded().err()).contains("another profiler holds", "uses probes");
        assertThat(explain().get("verdict").asText()).contains("Generations.");
        try (Fork target =
                Fork.start(directory, java, Ending.class.getName(), "never").awaitOutput("running")) {
            assertThat(Fork.tenure(directory, "record", target.pid(), "-o", "b.tenure")
                            .failure(1))
                    .contains("another profiler holds", "--sampler probes");
            assertThat(directory.resolve("b.tenure")).doesNotExist();
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void whereTmpMayHoldNoCodeTheLibraryIsLoadedFromElsewhere() {
        assumeTrue(Fork.run(directory, "unshare", "-rm", "mount", "-t", "tmpfs", "none", "/mnt")
                        .code()
                == 0);
        // Bound over itself, so that what the test keeps there stays in view.
        String mount = "mount --bind /tmp /tmp && mount -o remount,bind,noexec /tmp && exec \"$@\"";

        Exit exit = Fork.run(
                directory,
                List.of("unshare", "-rm", "sh", "-c", mount, "sh", Jdk.current().java()),
                List.of(Recorded.agent("out=run.tenure"), "-XX:+UseSerialGC", "-cp", Built.PROGRAMS),
                Generations.class.getName());

        assertThat(exit.succeeded().err()).isEmpty();
        assertThat(Recording.read(directory.resolve("run.tenure")).start().followsSamples())
                .isTrue();
    }
}
