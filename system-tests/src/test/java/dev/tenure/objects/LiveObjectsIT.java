package dev.tenure.objects;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.calls.Calls;
import dev.tenure.analysis.calls.MethodCalls;
import dev.tenure.harness.Built;
import dev.tenure.harness.Exit;
import dev.tenure.harness.Fork;
import dev.tenure.harness.Jdk;
import dev.tenure.programs.objects.Holder;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LiveObjectsIT {
    private static final String HOLDER = Holder.class.getName();

    @TempDir
    static Path directory;

    private static Fork target;

    @BeforeAll
    static void start() {
        Jdk newest = Jdk.all().get(Jdk.all().size() - 1);
        target = Fork.start(
                        directory,
                        newest.java(),
                        "-Xmx64m",
                        "-XX:+UseSerialGC",
                        "-XX:MetaspaceSize=128m",
                        "-XX:+ExitOnOutOfMemoryError",
                        "-Xlog:class+load:file=loaded.log",
                        "-cp",
                        Built.PROGRAMS,
                        HOLDER)
                .awaitOutput("ready");
    }

    @AfterAll
    static void isUnharmed() {
        try (Fork closing = target) {
            closing.tell("?");
            assertThat(closing.awaitOutput("alive").out().lines()).containsExactly("ready", "alive");
        }
    }

    @Test
    void footprintCountsWhatAFieldHoldsAndShowsNoContents() {
        Exit exit = footprint("#CATALOG", "--json");
        JsonNode footprint = exit.json();
        // The array of 16 + 4,000 bytes, 100 strings of 24 with arrays of 24, and a weak reference of 32.
        assertThat(footprint.get("bytes").asLong()).isEqualTo(4_016 + 100 * 48 + 32);
        assertThat(footprint.get("stoppedBy").isNull()).isTrue();
        assertThat(footprint.at("/classes/0/emptySlots").asLong()).isEqualTo(1_000 - 103);
        assertThat(footprint.at("/strings/interningSavesBytes").asLong()).isEqualTo(99 * 48);
        assertThat(footprint.at("/strings/deduplicationSavesBytes").asLong()).isEqualTo(99 * 24);
        assertThat(exit.out()).doesNotContain("secret");
        assertThat(footprint("#CATALOG", "--contents").succeeded().out()).contains("\"secret-1\"");
    }

    @Test
    void footprintStopsAtItsLimitAndBeforeTheHeapIsFull() {
        assertThat(footprint("#chain", "--max-objects", "1000").succeeded().out())
                .contains("at least 16 KB in 1,000 objects", "--max-objects");
        assertThat(footprint("#chain", "--json", "--max-time", "5m")
                        .json()
                        .get("stoppedBy")
                        .asText())
                .isEqualTo("heap");
    }

    @Test
    void layoutRunsNoInitialiserAndAsksWhichLoader() {
        assertThat(layout(".Dormant", "--json").json().get("instanceBytes").asInt())
                .isEqualTo(24);
        assertThat(layout("$Twice").failure(1)).contains("2 class loaders", "(first)", "(second)");
        assertThat(layout("$Twice", "--loader", "second").succeeded().out()).contains("takes 16 bytes");
    }

    @Test
    void nearNamesAreSuggested() {
        assertThat(footprint("#CATALOGUE").failure(1)).contains("Did you mean CATALOG?");
        assertThat(Fork.tenure(directory, "record", target.pid(), "--calls", HOLDER + "#sevre", "-o", "none.tenure")
                        .failure(1))
                .contains("Did you mean serve?");
        assertThat(directory.resolve("none.tenure")).doesNotExist();
    }

    @Test
    void checkingAPatternLoadsNoneOfTheApplicationsClasses() {
        assertThat(Fork.tenure(
                                directory,
                                "record",
                                target.pid(),
                                "--calls",
                                HOLDER + "$Signatures#take",
                                "-o",
                                "none.tenure")
                        .failure(1))
                .contains("Did you mean takes?");
        assertThat(directory.resolve("loaded.log"))
                .content()
                .contains("$Signatures")
                .doesNotContain("$NeverLoaded");
    }

    @Test
    void callsAreCountedOnAttach() {
        try (Fork recording = Fork.start(
                directory,
                Fork.tenureCommand(),
                "record",
                target.pid(),
                "--calls",
                HOLDER + "#serve",
                "--calls",
                HOLDER + "#knock",
                "-o",
                "calls.tenure")) {
            await().atMost(Fork.PATIENCE)
                    .ignoreExceptions()
                    .failFast(() -> !recording.process().isAlive())
                    .until(() -> {
                        // Once this is counted, the class has its probes.
                        target.tell("!");
                        return calls("knock") > 0;
                    });
            target.tell(".".repeat(77));
            await().atMost(Fork.PATIENCE).until(() -> calls("serve") == 77);
            recording.process().destroy();
            recording.exit();
        }
        assertThat(calls("serve")).isEqualTo(77);
    }

    private static long calls(String method) {
        return Calls.of(RecordedRun.read(directory.resolve("calls.tenure"))).methods().stream()
                .filter(counted -> counted.method().equals(HOLDER + "." + method))
                .mapToLong(MethodCalls::calls)
                .sum();
    }

    private static Exit footprint(String field, String... options) {
        return Fork.tenure(directory, "footprint", target.pid(), HOLDER + field, List.of(options));
    }

    private static Exit layout(String nested, String... options) {
        return Fork.tenure(directory, "layout", HOLDER + nested, "--pid", target.pid(), List.of(options));
    }
}
