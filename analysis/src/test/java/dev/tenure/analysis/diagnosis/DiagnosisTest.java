package dev.tenure.analysis.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenure.analysis.diagnosis.Problem.Kind;
import dev.tenure.analysis.gclog.GcLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiagnosisTest {
    private static final String YOUNG = "Pause Young (Normal) (G1 Evacuation Pause) 60M->20M(100M) 10.000ms";

    @TempDir
    Path directory;

    /** One event in each second. */
    private Diagnosis of(int count, IntFunction<String> event) throws IOException {
        StringBuilder log = new StringBuilder();
        for (int i = 0; i < count; i++) {
            log.append("[%d.000s][info][gc] GC(%d) %s%n".formatted(i + 1, i, event.apply(i)));
        }
        return GcLog.read(List.of(Files.writeString(directory.resolve("gc.log"), log)))
                .diagnosis();
    }

    private List<Kind> kindsWithFloors(IntUnaryOperator megabytes) throws IOException {
        return kinds(
                of(12, i -> "Pause Full (G1 Compaction Pause) 99M->" + megabytes.applyAsInt(i) + "M(100M) 50.000ms"));
    }

    private static List<Kind> kinds(Diagnosis diagnosis) {
        return diagnosis.problems().stream().map(Problem::kind).toList();
    }

    @Test
    void aHealthyJvmHasNoProblemButMuchTimeInPausesIsOne() throws IOException {
        assertThat(of(20, i -> YOUNG).problems()).isEmpty();
        assertThat(kinds(of(20, i -> YOUNG.replace("10.000ms", "300.000ms")))).containsExactly(Kind.GC_OVERHEAD);
    }

    @Test
    void theFloorAfterOldCollectionsTellsExhaustedFromFillingFromLevel() throws IOException {
        assertThat(kindsWithFloors(i -> 97)).startsWith(Kind.HEAP_EXHAUSTED);
        assertThat(kindsWithFloors(i -> 30 + 4 * i)).startsWith(Kind.HEAP_FILLING);
        assertThat(kindsWithFloors(i -> Math.min(70, 30 + 8 * i)))
                .as("a cache that has warmed")
                .containsExactly(Kind.FULL_COLLECTIONS);
        assertThat(kindsWithFloors(i -> 5 + 2 * i)).as("far from full").containsExactly(Kind.FULL_COLLECTIONS);
    }

    @Test
    void theProblemThatCostMostComesFirstAndLeadsOnlyIfItCostMuch() throws IOException {
        String humongous = YOUNG.replace("G1 Evacuation Pause", "G1 Humongous Allocation");
        String explicit = "Pause Full (System.gc()) 60M->20M(100M) %d.000ms";

        // The humongous ones take 9 x 10 ms.
        assertThat(kinds(of(10, i -> i == 0 ? explicit.formatted(80) : humongous)))
                .startsWith(Kind.HUMONGOUS, Kind.SYSTEM_GC);
        assertThat(of(10, i -> i == 0 ? explicit.formatted(100) : humongous)
                        .lead()
                        .kind())
                .isEqualTo(Kind.SYSTEM_GC);
        assertThat(of(10, i -> i == 0 ? explicit.formatted(10) : YOUNG).lead()).isNull();
    }

    @Test
    void threadsThatAreSlowToStopLeadThoughThePausesAreShort() throws IOException {
        String stopping =
                YOUNG + "\nSafepoint \"G1CollectForAllocation\", Reaching safepoint: %d000000 ns, Total: 1 ns";

        assertThat(of(10, i -> stopping.formatted(i == 5 ? 400 : 1)).lead().kind())
                .isEqualTo(Kind.TIME_TO_SAFEPOINT);
        assertThat(of(10, i -> stopping.formatted(5)).problems()).isEmpty();
    }

    @Test
    void theConcurrentCollectorsShowAnOutOfMemoryErrorAndAnExplicitCycle() throws IOException {
        assertThat(kinds(of(
                        2, i -> "Garbage Collection (Allocation Stall) 100M(100%)->100M(100%)\nOut Of Memory (main)")))
                .containsExactly(Kind.HEAP_EXHAUSTED, Kind.ALLOCATION_STALL);
        assertThat(kinds(of(2, i -> "Pause Final Mark 0.100ms\nTrigger: Explicit GC request (System.gc())")))
                .containsExactly(Kind.SYSTEM_GC);
    }

    @Test
    void aFullCollectionIsChargedToTheHumongousAllocationBeforeIt() throws IOException {
        List<String> round = List.of(
                YOUNG.replace(") 60M", ") (Evacuation Failure) 60M"),
                YOUNG.replace("G1 Evacuation Pause", "G1 Humongous Allocation"),
                "Pause Full (G1 Compaction Pause) 99M->20M(100M) 50.000ms");

        assertThat(kinds(of(9, i -> round.get(i % 3))))
                .containsExactly(Kind.HUMONGOUS, Kind.EVACUATION_FAILURE, Kind.FULL_COLLECTIONS);
    }

    @Test
    void aFewMarkingsForMetaspaceAreAStartUp() throws IOException {
        String marking = "Pause Young (Concurrent Start) (Metadata GC Threshold) 60M->20M(100M) 10.000ms";

        assertThat(of(10, i -> i < 3 ? marking : YOUNG).problems()).isEmpty();
        assertThat(kinds(of(20, i -> marking))).containsExactly(Kind.METASPACE);
        assertThat(kinds(of(20, i -> marking.replace("Metadata", "CodeCache")))).containsExactly(Kind.CODE_CACHE);
    }
}
