package dev.tenure.share;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenure.harness.Built;
import dev.tenure.harness.Fork;
import dev.tenure.harness.Jdk;
import dev.tenure.harness.Recorded;
import dev.tenure.programs.share.Troubled;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each problem is provoked in a real JVM, and comes first. */
class DiagnosisIT {
    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource({
        "healthy, Serial, ''",
        "exhausted, Serial, heap-exhausted",
        "exhausted, G1, heap-exhausted",
        "humongous, G1, humongous",
        "explicit, Parallel, system-gc",
        "premature, Serial, survivor-overflow|collapsed-threshold"
    })
    void aRecordingAndItsLogAgree(String trouble, String collector, String kind) {
        Recorded recorded = Recorded.run(
                Jdk.current(),
                directory,
                "-XX:+Use" + collector + "GC",
                "-Xms64m",
                "-Xmx64m",
                Troubled.class.getName(),
                trouble);
        recorded.exit().succeeded();

        assertThat(first("explain", recorded.file())).matches(kind);
        assertThat(first("check", recorded.log())).matches(kind);
    }

    @ParameterizedTest
    @CsvSource({"Z, allocation-stall", "Shenandoah, degenerated"})
    void aConcurrentCollectorThatFallsBehindIsNamed(String collector, String kind) {
        Fork.run(
                        directory,
                        Jdk.current().java(),
                        "-XX:+IgnoreUnrecognizedVMOptions",
                        "-XX:+UnlockExperimentalVMOptions",
                        "-XX:-ShenandoahPacing",
                        "-XX:+Use" + collector + "GC",
                        "-Xms64m",
                        "-Xmx64m",
                        "-Xlog:gc*:gc.log",
                        "-cp",
                        Built.PROGRAMS,
                        Troubled.class.getName(),
                        "crowded")
                .succeeded();

        assertThat(first("explain", directory.resolve("gc.log"))).isEqualTo(kind);
    }

    private String first(String command, Path file) {
        return Fork.tenure(directory, command, file, "--json")
                .json()
                .at("/problems/0/kind")
                .asText();
    }
}
