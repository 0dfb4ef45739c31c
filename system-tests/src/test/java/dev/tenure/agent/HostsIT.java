package dev.tenure.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.site.Estimate;
import dev.tenure.harness.Built;
import dev.tenure.harness.Exit;
import dev.tenure.harness.Fork;
import dev.tenure.harness.Jdk;
import dev.tenure.harness.Recorded;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.jar.JarFile;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** In frameworks with class loaders of their own, and beside other agents, the job's result and its samples hold. */
class HostsIT {
    private static final String JOB = "dev/tenure/hosts/Job.class";
    private static final String MANIFEST = "META-INF/MANIFEST.MF";

    @TempDir
    static Path directory;

    private static String digest;

    @BeforeAll
    static void runWithoutTheAgentAndPackTheHosts() throws IOException {
        try (Fork plain = Fork.start(directory, Jdk.current().java(), "-cp", Built.HOSTS, "dev.tenure.hosts.Job")) {
            plain.tell("\n");
            digest = plain.exit().succeeded().out().lines().toList().get(1);
        }
        Map<String, byte[]> classes = entries(Built.HOSTS);
        pack(
                "bundle.jar",
                Map.of(
                        MANIFEST,
                        bytes("Bundle-ManifestVersion: 2\nBundle-SymbolicName: job\n"),
                        JOB,
                        classes.get(JOB)));
        Files.writeString(directory.resolve("module-info.java"), "module job {}");
        assertThat(ToolProvider.findFirst("javac")
                        .orElseThrow()
                        .run(
                                System.out,
                                System.err,
                                directory.resolve("module-info.java").toString()))
                .isZero();
        pack(
                "module.jar",
                Map.of(
                        "module-info.class",
                        Files.readAllBytes(directory.resolve("module-info.class")),
                        JOB,
                        classes.get(JOB)));

        Map<String, byte[]> fat = entries(Built.hostLibrary("spring-boot-loader"));
        fat.put(
                MANIFEST,
                bytes(
                        "Main-Class: org.springframework.boot.loader.launch.JarLauncher\nStart-Class: dev.tenure.hosts.SpringHost\n"));
        fat.put("BOOT-INF/lib/hosts.jar", Files.readAllBytes(Built.HOSTS));
        try (Stream<Path> libraries = Files.list(Built.HOSTS.resolveSibling("lib"))) {
            for (Path library : libraries
                    .filter(jar -> jar.getFileName().toString().matches("(spring|micrometer)-(?!boot-loader).*"))
                    .toList()) {
                fat.put("BOOT-INF/lib/" + library.getFileName(), Files.readAllBytes(library));
            }
        }
        pack("fat.jar", fat);
    }

    static Stream<List<String>> hosts() {
        String felix = Built.HOSTS + File.pathSeparator + Built.hostLibrary("org.apache.felix.framework");
        return Stream.of(
                List.of("-jar", "../fat.jar"),
                List.of("-cp", felix, "dev.tenure.hosts.FelixHost", "../bundle.jar"),
                List.of("-p", "../module.jar", "-m", "job/dev.tenure.hosts.Job"));
    }

    @ParameterizedTest
    @MethodSource("hosts")
    void atLaunch(List<String> host) throws IOException {
        launch(List.of(Recorded.agent("out=job.tenure")), host);
    }

    @ParameterizedTest
    @MethodSource("hosts")
    void onAttach(List<String> host) throws IOException {
        Path place = Files.createTempDirectory(directory, "attach");
        // Room for retransforming, which the agent will not take if it would bring on a collection.
        try (Fork job = Fork.start(
                                place, Jdk.current().java(), "-XX:TieredStopAtLevel=1", "-XX:MetaspaceSize=128m", host)
                        .awaitOutput("ready");
                Fork recorder = Fork.start(place, Fork.tenureCommand(), "record", job.pid(), "-o", "job.tenure")) {
            await().atMost(Fork.PATIENCE)
                    .until(() -> recorder.err().contains("Ctrl-C")
                            || !recorder.process().isAlive());
            job.tell("go");
            job.awaitOutput("digest");
            recorder.process().destroy();
            recorder.exit().succeeded();
            job.tell("end");
            assertUnchangedAndSampled(job.exit(), place);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void besideJacocoAndOpenTelemetry(boolean oursFirst) throws IOException {
        List<String> options = new ArrayList<>(List.of(
                "-javaagent:" + Built.hostLibrary("org.jacoco.agent-runtime") + "=includes=dev.tenure.hosts.*",
                "-javaagent:" + Built.hostLibrary("opentelemetry-javaagent")));
        options.add(oursFirst ? 0 : 2, Recorded.agent("out=job.tenure"));
        Stream.of("traces", "metrics", "logs").forEach(signal -> options.add("-Dotel." + signal + ".exporter=none"));

        Path place = launch(options, List.of("-cp", Built.HOSTS.toString(), "dev.tenure.hosts.Job"));

        assertThat(Files.readString(place.resolve("jacoco.exec"), StandardCharsets.ISO_8859_1))
                .contains("dev/tenure/hosts/Job");
    }

    private static Path launch(List<String> options, List<String> host) throws IOException {
        Path place = Files.createTempDirectory(directory, "launch");
        try (Fork job = Fork.start(place, Jdk.current().java(), "-XX:TieredStopAtLevel=1", options, host)) {
            job.tell("\n");
            assertUnchangedAndSampled(job.exit(), place);
        }
        return place;
    }

    private static void assertUnchangedAndSampled(Exit exit, Path place) {
        assertThat(exit.succeeded().out()).contains(digest);
        assertThat(exit.err()).doesNotContain("tenure:", "Exception", "Error", "ERROR");
        Estimate work = Recorded.under(RecordedRun.read(place.resolve("job.tenure")), "work")
                .allocated();
        assertThat(work.bytes()).isPositive().isCloseTo(100_000_000, within(3 * work.margin()));
    }

    private static Map<String, byte[]> entries(Path jar) throws IOException {
        Map<String, byte[]> entries = new LinkedHashMap<>();
        try (JarFile file = new JarFile(jar.toFile())) {
            for (ZipEntry entry : file.stream().toList()) {
                entries.put(entry.getName(), file.getInputStream(entry).readAllBytes());
            }
        }
        return entries;
    }

    /** Stored, as Spring Boot needs of nested jars. */
    private static void pack(String name, Map<String, byte[]> entries) throws IOException {
        try (ZipOutputStream jar = new ZipOutputStream(Files.newOutputStream(directory.resolve(name)))) {
            for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
                ZipEntry header = new ZipEntry(entry.getKey());
                CRC32 checksum = new CRC32();
                checksum.update(entry.getValue());
                header.setMethod(ZipEntry.STORED);
                header.setSize(entry.getValue().length);
                header.setCrc(checksum.getValue());
                jar.putNextEntry(header);
                jar.write(entry.getValue());
            }
        }
    }

    private static byte[] bytes(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }
}
