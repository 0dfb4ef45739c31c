package dev.tenure.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenure.harness.Built;
import dev.tenure.harness.Exhaustive;
import dev.tenure.harness.Exit;
import dev.tenure.harness.Fork;
import dev.tenure.harness.Jdk;
import dev.tenure.harness.Recorded;
import dev.tenure.programs.agent.Generations;
import dev.tenure.recording.RecordingReader;
import dev.tenure.recording.RecordingWriter;
import dev.tenure.recording.event.Event;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.InflaterInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Fuzzes the readers with Jazzer, under caps on time and memory. */
@Exhaustive
class FuzzIT {
    private static final int SECONDS = 90;

    @TempDir
    Path directory;

    @Test
    void recordings() throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        List<Event> events = new ArrayList<>();
        RecordingReader.read(
                Recorded.withOptions(
                                ",rate=20,depth=2",
                                Jdk.current(),
                                directory,
                                "-XX:+UseG1GC",
                                "-Xmx128m",
                                "-Xmn40m",
                                Generations.class.getName())
                        .file(),
                events::add);
        try (RecordingWriter writer = new RecordingWriter(file)) {
            for (Event event : events) {
                writer.write(event);
            }
        }
        // One chunk, after the file's header and its own.
        fuzz(
                Targets.Recordings.class,
                new InflaterInputStream(new ByteArrayInputStream(file.toByteArray(), 20, file.size())).readAllBytes());
    }

    @Test
    void flags() throws IOException {
        fuzz(
                Targets.JvmFlags.class,
                "-XX:+UseG1GC -Xms1g -Xmx2g -Xmn200m -XX:SurvivorRatio=4 -XX:MaxRAMPercentage=50.5 -XX:G1HeapRegionSize=2m -XX:NewRatio=3"
                        .getBytes(StandardCharsets.UTF_8));
    }

    @Test
    void logs() throws IOException {
        List<byte[]> seeds = new ArrayList<>();
        for (Jdk jdk : Jdk.all()) {
            Exit exit = Fork.run(
                    directory,
                    jdk.java(),
                    "-Xmx64m",
                    jdk.feature() == 8 ? "-XX:+PrintGCDetails" : "-Xlog:gc*",
                    "-cp",
                    Built.DEMO_APPS,
                    "dev.tenure.demo.shop.QuoteService",
                    3_000);
            seeds.add(exit.succeeded().out().getBytes(StandardCharsets.UTF_8));
        }
        fuzz(Targets.Logs.class, seeds.toArray(new byte[0][]));
    }

    @Test
    void jfrFiles() throws IOException {
        Fork.run(
                        directory,
                        Jdk.current().java(),
                        "-Xmx64m",
                        "-XX:StartFlightRecording=settings=profile,filename=seed.jfr",
                        "-cp",
                        Built.DEMO_APPS,
                        "dev.tenure.demo.shop.QuoteService",
                        10_000)
                .succeeded();
        fuzz(Targets.JfrFiles.class, Files.readAllBytes(directory.resolve("seed.jfr")));
    }

    private void fuzz(Class<?> target, byte[]... seeds) throws IOException {
        Path corpus = Files.createDirectory(directory.resolve("corpus"));
        for (int i = 0; i < seeds.length; i++) {
            Files.write(corpus.resolve("seed" + i), seeds[i]);
        }
        String libraries = Stream.of(
                        Built.PROGRAMS, Built.CLI, Built.hostLibrary("jazzer"), Built.hostLibrary("jazzer-api"))
                .map(Path::toString)
                .collect(Collectors.joining(File.pathSeparator));
        Exit exit = Fork.run(
                directory,
                Jdk.current().java(),
                "-Xmx512m",
                "-cp",
                libraries,
                "com.code_intelligence.jazzer.Jazzer",
                "--target_class=" + target.getName(),
                "--instrumentation_includes=dev.tenure.**",
                "-max_total_time=" + SECONDS,
                "-timeout=20",
                "-seed=1",
                corpus);

        assertThat(exit.code())
                .as(
                        "%s",
                        exit.err()
                                .lines()
                                .filter(line -> !line.matches("(#|INFO).*"))
                                .collect(Collectors.joining("\n")))
                .isZero();
        assertThat(exit.err()).containsPattern("Done \\d{3,} runs");
    }
}
