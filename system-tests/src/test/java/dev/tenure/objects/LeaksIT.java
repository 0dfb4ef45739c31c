package dev.tenure.objects;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.leaks.Finding;
import dev.tenure.analysis.leaks.Leaks;
import dev.tenure.analysis.leaks.TimeLeft;
import dev.tenure.analysis.leaks.Verdict;
import dev.tenure.harness.Built;
import dev.tenure.harness.Fork;
import dev.tenure.harness.Jdk;
import dev.tenure.programs.objects.Growing;
import dev.tenure.recording.RecordingReader;
import dev.tenure.recording.RecordingWriter;
import dev.tenure.recording.event.Event;
import dev.tenure.recording.event.Inspection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LeaksIT {
    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource({
        "StaticList, Serial, heap, remember",
        "LoiteringStack, G1, heap, edit",
        "Listeners, Parallel, heap, <init>",
        "ThreadLocals, G1, heap, trace",
        "ClassLoaders, G1, class-loader,",
        "DirectBuffers, Serial, direct-buffer,",
        "Threads, Parallel, thread,"
    })
    void findsEachLessonsLeakAndNoneInItsTwin(String lesson, String collector, String kind, String method) {
        try (Fork leaking = lesson("leaking", collector, lesson);
                Fork fixed = lesson("fixed", collector, lesson, "fixed")) {
            leaking.exit().succeeded();
            fixed.exit().succeeded();
        }
        Leaks leaks = judge("leaking");
        assertThat(leaks.verdict()).as("%s", leaks).isEqualTo(Verdict.LEAK);
        Finding first = leaks.findings().get(0);
        assertThat(first.kind()).hasToString(kind);
        if (method != null) {
            assertThat(first.site().key().caller().method()).isEqualTo(method);
            assertThat(first.held().bytes()).isCloseTo(40e6, withinPercentage(40));
            TimeLeft left = first.timeLeft();
            assertThat(left.millis()).isStrictlyBetween(left.earliestMillis(), left.latestMillis());
        }
        assertThat(judge("fixed").verdict()).as("%s", judge("fixed")).isEqualTo(Verdict.NO_LEAK);
    }

    @Test
    void aWarmingCacheIsNoSuspect() {
        try (Fork cache = lesson("cache", "G1", "WarmingCache")) {
            cache.exit().succeeded();
        }
        Leaks leaks = judge("cache");
        assertThat(leaks.with(Verdict.LEAK)).isEmpty();
        assertThat(leaks.findings())
                .as("%s", leaks)
                .anyMatch(finding -> finding.site().key().caller().method().equals("render"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"Serial", "G1"})
    void tellsALeakFromGarbageByTheJvmsOwnCollections(String collector) {
        assertThat(grow("to-the-end", collector, "64m")).isEqualTo(1);
        assertThat(grow("queue", collector, "64m")).isZero();
        assertThat(judge("queue").with(Verdict.LEAK)).isEmpty();

        JsonNode both =
                Fork.tenure(directory, "leaks", "queue", "to-the-end", "--json").json();
        JsonNode first = both.at("/suspects/0");
        assertThat(first.path("site").asText()).as("%s", both).startsWith(Growing.class.getName() + ".leak:");
        assertThat(first.get("kind").asText()).isEqualTo("heap");
        assertThat(first.get("recording").asText()).isEqualTo("to-the-end");
    }

    @Test
    void namesWhatFilledTheHeapEvenIfTheAgentNeverGotALookAtOld() throws IOException {
        assertThat(grow("to-the-end", "Serial", "64m")).isEqualTo(1);
        List<Event> events = new ArrayList<>();
        RecordingReader.read(directory.resolve("to-the-end"), events::add);
        events.removeIf(event -> event instanceof Inspection look && look.scope() != Inspection.Scope.YOUNG);
        try (RecordingWriter writer = new RecordingWriter(Files.newOutputStream(directory.resolve("unseen")))) {
            for (Event event : events) {
                writer.write(event);
            }
        }
        assertThat(Fork.tenure(directory, "leaks", "unseen").succeeded().out())
                .startsWith("A leak: byte[] from Growing.leak:")
                .containsIgnoringWhitespaces("Memory has run out", "when the heap ran out");
    }

    @Test
    void namesWhatFilledTheHeapEvenIfTheProgramCaughtTheError() {
        assertThat(grow("and-carry-on", "Serial", "64m")).isZero();
        assertThat(judge("and-carry-on").with(Verdict.LEAK))
                .as("%s", judge("and-carry-on"))
                .anyMatch(suspect -> suspect.site() != null
                        && suspect.site().key().caller().method().equals("leak"));
    }

    @Test
    void findsOneArrayThatKeepsGrowing() {
        grow("one-array", "Serial", "128m");
        assertThat(judge("one-array").with(Verdict.LEAK))
                .singleElement()
                .matches(suspect -> suspect.site().key().caller().method().equals("oneArray"));
    }

    @Test
    void anArrayBetweenTwoDoublingsIsNotClearedAsACache() {
        grow("one-array-collected-once", "Serial", "128m");
        Leaks leaks = judge("one-array-collected-once");
        assertThat(leaks.verdict()).as("%s", leaks).isNotEqualTo(Verdict.NO_LEAK);
        assertThat(leaks.findings().get(0).site().key().caller().method()).isEqualTo("oneArray");
    }

    @Test
    void withoutAnOldCollectionItSaysWhatWouldSettleIt() {
        grow("for-a-while", "Serial", "256m");
        assertThat(Fork.tenure(directory, "leaks", "for-a-while", "--fail")
                        .succeeded()
                        .out())
                .startsWith("Not enough evidence")
                .contains("--census", "byte[] from Growing.leak");
    }

    private Fork lesson(String file, String collector, String name, String... arguments) {
        return Fork.start(
                directory,
                // The thirds of a leak then differ by chance far less than would leave its trend unclear.
                java(file + ",rate=20000,interval=32k", collector),
                "-Xmx128m",
                "-cp",
                Built.DEMO_APPS,
                "dev.tenure.demo.leaks." + name,
                "1",
                List.of(arguments));
    }

    private int grow(String how, String collector, String heap) {
        return Fork.run(
                        directory,
                        java(how, collector),
                        "-Xms" + heap,
                        "-Xmx" + heap,
                        "-Xmn12m",
                        "-cp",
                        Built.PROGRAMS,
                        Growing.class.getName(),
                        how)
                .code();
    }

    private static List<String> java(String file, String collector) {
        return List.of(
                Jdk.current().java(), "-XX:+Use" + collector + "GC", "-javaagent:" + Built.AGENT + "=out=" + file);
    }

    private Leaks judge(String file) {
        return Leaks.of(RecordedRun.read(directory.resolve(file)));
    }
}
