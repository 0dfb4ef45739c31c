package dev.tenure.share;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.explain.Explanation;
import dev.tenure.analysis.gclog.GcLog;
import dev.tenure.harness.Built;
import dev.tenure.harness.Exit;
import dev.tenure.harness.Fork;
import dev.tenure.harness.Jdk;
import dev.tenure.programs.share.Service;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The agent left on: rotated files, and metrics. */
class FleetIT {
    @TempDir
    Path directory;

    @Test
    void eachFileOfARotationStandsAloneAndTogetherTheyAreTheRun() throws IOException {
        try (Fork service = serve("out=app.tenure,max-age=1s,rate=20000,interval=32k")) {
            for (int batch = 1; batch <= 3; batch++) {
                List.of("a", "b", "c", "" + batch).forEach(service::tell);
                service.awaitOutput("done " + batch);
                int files = recordings().size();
                await().atMost(Fork.PATIENCE).until(() -> recordings().size() > files);
            }
            service.tell("exit");
            assertThat(service.exit().succeeded().err()).isEmpty();
        }
        List<Path> files = new ArrayList<>(recordings());
        List<Explanation> parts =
                files.stream().map(RecordedRun::read).map(Explanation::of).toList();
        long young = GcLog.read(List.of(directory.resolve("gc.log"))).youngCollections();

        assertThat(parts).noneMatch(part -> part.coverage().cutShort());
        assertThat(parts.stream()
                        .mapToLong(part -> part.measured().youngCollections())
                        .sum())
                .isEqualTo(young);
        Collections.reverse(files);
        JsonNode whole = Fork.tenure(directory, "explain", files, "--json").json();
        assertThat(whole.at("/measured/youngCollections").asLong()).isEqualTo(young);
        JsonNode site = Fork.tenure(directory, "sites", files, files.get(0), "--json")
                .json()
                .at("/sites/0");
        assertThat(site.get("site").asText()).contains("Service.batch");
        assertThat(site.get("allocatedBytes").asLong()).isCloseTo(12 * Service.BATCH_BYTES, withinPercentage(20));

        List<Path> renamed = new ArrayList<>();
        for (Path file : files) {
            renamed.add(Files.move(file, Path.of(file + ".bin")));
        }
        JsonNode predicted = Fork.tenure(directory, "whatif", renamed, "--json", "--", "-Xmx96m")
                .json();
        assertThat(predicted.at("/measured/youngCollections").asLong()).isEqualTo(young);
    }

    @Test
    void keepDeletesTheOldestFilesButNothingThatIsNoRecording() throws IOException {
        Path earlier = Files.writeString(directory.resolve("app.0007.tenure"), "not a recording");
        try (Fork service = serve("out=app.tenure,max-size=16k,keep=1,rate=20000,interval=4k")) {
            service.tell("1");
            await().atMost(Fork.PATIENCE).until(() -> {
                service.tell("more");
                return recordings().stream().anyMatch(file -> file.toString().compareTo(directory + "/app.0009") > 0);
            });
            service.tell("exit");
            service.exit().succeeded();
        }
        assertThat(recordings()).hasSize(2).contains(earlier).doesNotContain(directory.resolve("app.0008.tenure"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"app.tenure", "app-%p-%t.tenure"})
    void keepBoundsTheFilesOfRunsThatWereKilled(String name) throws IOException {
        List<Path> newest = new ArrayList<>();
        for (int run = 0; run < 3; run++) {
            List<Path> before = recordings();
            try (Fork service = serve("out=" + name + ",max-age=1h,keep=2")) {
                service.awaitOutput("java.version");
                recordings().stream().filter(file -> !before.contains(file)).forEach(newest::add);
                await().atMost(Fork.PATIENCE).until(() -> recordings().size() <= 2);
            }
        }
        assertThat(recordings()).containsExactlyInAnyOrder(newest.get(1), newest.get(2));
    }

    @ParameterizedTest
    @ValueSource(strings = {"app.tenure", "app-%p.tenure"})
    void keepSparesTheFileOfALiveJvm(String name) throws IOException {
        try (Fork first = serve("out=" + name + ",max-age=1h,keep=1").awaitOutput("java.version")) {
            Path live = recordings().get(0);
            try (Fork second = serve("out=" + name + ",max-age=1h,keep=1").awaitOutput("java.version")) {
                assertThat(recordings()).hasSize(2).contains(live);
                assertThat(first.err() + second.err()).isEmpty();
            }
        }
    }

    @Test
    void overwriteSparesALiveJvmsFileAndReplacesAKilledOnes() throws IOException {
        Path file = directory.resolve("app.tenure");
        try (Fork first = serve("out=app.tenure,overwrite").awaitOutput("java.version")) {
            try (Fork second = serve("out=app.tenure,overwrite").awaitOutput("java.version")) {
                assertThat(second.err()).hasLineCount(1).contains("a live process is writing", "runs unrecorded");
            }
            assertThat(Fork.tenure(
                                    directory,
                                    "record",
                                    "--overwrite",
                                    "-o",
                                    file,
                                    "--",
                                    Jdk.current().java(),
                                    "-version")
                            .failure(1))
                    .contains("a live process is writing");
            assertThat(first.err()).isEmpty();
        }
        assertThat(RecordedRun.read(file).recording().end()).isNull();
        try (Fork third = serve("out=app.tenure,overwrite")) {
            third.tell("exit");
            assertThat(third.exit().succeeded().err()).isEmpty();
        }
        assertThat(RecordedRun.read(file).recording().end()).isNotNull();
    }

    @Test
    void prometheusSeesPromotionBySiteAndRule() throws IOException {
        Path program = Tools.require("prometheus");
        int port = Tools.freePort();
        int api = Tools.freePort();
        Files.writeString(directory.resolve("prometheus.yml"), """
                scrape_configs:
                  - {job_name: app, scrape_interval: 1s, static_configs: [{targets: ["127.0.0.1:%d"]}]}
                """.formatted(port));
        try (Fork prometheus = Fork.start(
                        directory,
                        program,
                        "--config.file=prometheus.yml",
                        "--storage.tsdb.path=data",
                        "--web.listen-address=127.0.0.1:" + api);
                Fork service = serve("rate=20000,interval=32k,metrics=" + port)) {
            service.awaitOutput("java.version");
            await().atMost(Fork.PATIENCE)
                    .ignoreExceptions()
                    .untilAsserted(() -> get("http://127.0.0.1:" + port + "/metrics"));
            // One collection at a time, so that the agent sees each however busy the machine is.
            for (int batch = 1; batch <= 12; batch++) {
                String before = get("http://127.0.0.1:" + port + "/metrics");
                service.tell("" + batch);
                service.awaitOutput("done " + batch);
                await().atMost(Fork.PATIENCE)
                        .until(() ->
                                !get("http://127.0.0.1:" + port + "/metrics").equals(before));
            }
            long promoted = GcLog.read(List.of(directory.resolve("gc.log"))).promotedBytes();

            await().atMost(Fork.PATIENCE).ignoreExceptions().untilAsserted(() -> {
                assertThat(query(api, "tenure_allocated_bytes_total{site=~'.*Service.batch:.*'}"))
                        .isCloseTo(12 * Service.BATCH_BYTES, withinPercentage(20));
                assertThat(query(api, "sum(tenure_promoted_bytes_total)")).isCloseTo(promoted, withinPercentage(25));
                assertThat(query(api, "sum(tenure_promoted_bytes_total{rule='survivor-overflow'})"))
                        .isGreaterThan(promoted / 2);
            });
            assertThat(query(api, "count({__name__=~'tenure_.*'})")).isLessThanOrEqualTo(21 * 7);
            assertThat(service.out()).doesNotContain("httpserver");
            assertThat(recordings()).isEmpty();
        }
    }

    @Test
    void aPortThatIsTakenCostsOnlyTheMetrics() throws IOException {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                Fork service = serve("out=app.tenure,metrics=" + taken.getLocalPort())) {
            await().atMost(Fork.PATIENCE).until(() -> !service.err().isEmpty());
            service.tell("exit");
            Exit exit = service.exit().succeeded();

            assertThat(exit.err()).hasLineCount(1).contains("cannot serve metrics on 127.0.0.1:");
            assertThat(RecordedRun.read(directory.resolve("app.tenure"))
                            .recording()
                            .end())
                    .isNotNull();
        }
    }

    private Fork serve(String options) {
        return Fork.start(
                directory,
                Jdk.current().java(),
                "-XX:+UseSerialGC",
                "-Xms96m",
                "-Xmx96m",
                "-Xlog:gc*:file=gc.log",
                "-javaagent:" + Built.AGENT + "=" + options,
                "-cp",
                Built.PROGRAMS,
                Service.class.getName());
    }

    private List<Path> recordings() throws IOException {
        try (Stream<Path> files = Files.list(directory)) {
            return files.filter(file -> file.toString().endsWith(".tenure"))
                    .sorted()
                    .toList();
        }
    }

    private static long query(int api, String promQl) throws IOException {
        String answer = get(
                "http://127.0.0.1:" + api + "/api/v1/query?query=" + URLEncoder.encode(promQl, StandardCharsets.UTF_8));
        return (long)
                new ObjectMapper().readTree(answer).at("/data/result/0/value/1").asDouble(-1);
    }

    private static String get(String url) throws IOException {
        try (var in = URI.create(url).toURL().openStream()) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }
}
