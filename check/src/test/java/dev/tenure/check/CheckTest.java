package dev.tenure.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenure.analysis.diagnosis.Problem;
import dev.tenure.analysis.history.GarbageCollector;
import dev.tenure.simulator.flags.Flags;
import dev.tenure.simulator.flags.Machine;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CheckTest {
    private static final long MB = 1 << 20;

    private static Reading reading(String collector, String... flags) {
        Reading reading = new Reading(GarbageCollector.named(collector), 17, Flags.of(flags));
        reading.memoryBytes = 4096 * MB;
        reading.resolve(reading.flags, new Machine(reading.memoryBytes, 2));
        reading.put(Quantity.MAX_TENURING_THRESHOLD, 15L);
        return reading;
    }

    private static Comparison row(Reading reading, Quantity quantity) {
        return Check.of(reading).comparisons().stream()
                .filter(row -> row.name() == quantity)
                .findFirst()
                .orElseThrow();
    }

    private static List<Problem.Kind> problems(Reading reading) {
        return Check.of(reading).problems().stream().map(Problem::kind).toList();
    }

    @Test
    void parallelDepartsFromEightToOne() {
        // Young is 200 MB: a tenth for the textbook, an eighth for Parallel.
        Comparison survivor = row(reading("Parallel", "-Xms600m", "-Xmx600m"), Quantity.SURVIVOR);
        assertThat(survivor.textbook()).isEqualTo(20 * MB);
        assertThat(survivor.rules()).isEqualTo(25 * MB);
        assertThat(survivor.reason()).contains("InitialSurvivorRatio");
    }

    @Test
    void agreementNeedsNoReasonAndASurpriseIsAdmitted() {
        Reading reading = reading("Serial", "-Xms600m", "-Xmx600m");
        reading.put(Quantity.EDEN, 160 * MB);
        reading.put(Quantity.OLD, 300 * MB);
        assertThat(row(reading, Quantity.EDEN).reason()).isNull();
        assertThat(row(reading, Quantity.OLD).reason()).contains("does not model");
    }

    @Test
    void theThresholdFollowsFromTheAges() {
        // Half of 20 MB is passed at age 3.
        Reading reading = reading("Serial", "-Xms600m", "-Xmx600m");
        reading.put(Quantity.SURVIVOR, 20 * MB);
        reading.ages = List.of(4 * MB, 4 * MB, 4 * MB, 4 * MB);
        assertThat(row(reading, Quantity.TENURING_THRESHOLD).rules()).isEqualTo(3);
    }

    @Test
    void aHeapMustLeaveRoomForTheRestOfTheJvm() {
        Reading reading = reading("G1");
        reading.put(Quantity.MAX_HEAP, 3500 * MB);
        assertThat(problems(reading)).isEmpty();
        reading.nonHeapBytes = 700 * MB;
        assertThat(problems(reading)).containsExactly(Problem.Kind.HEAP_TOO_LARGE);
    }

    @Test
    void aBurstOfOverflowIsNoProblemButAHabitIs() {
        Reading reading = reading("G1");
        IntStream.range(0, 40).forEach(i -> reading.sawYoung(15, i == 0));
        assertThat(problems(reading)).isEmpty();
        IntStream.range(0, 10).forEach(i -> reading.sawYoung(1, true));
        assertThat(problems(reading)).containsExactly(Problem.Kind.SURVIVOR_OVERFLOW, Problem.Kind.COLLAPSED_THRESHOLD);
    }

    @Test
    void aThresholdThatWasSetLowHasNotCollapsed() {
        Reading reading = reading("G1", "-XX:MaxTenuringThreshold=1");
        reading.put(Quantity.MAX_TENURING_THRESHOLD, 1L);
        reading.sawYoung(1, false);
        assertThat(problems(reading)).isEmpty();
    }

    @Test
    void theRemedyForAFullCollectionFollowsItsCause() {
        Map.of(
                        "Allocation Failure", "Old ran out of room",
                        "Metadata GC Threshold", "-XX:MetaspaceSize",
                        "Metadata GC Clear Soft References", "-XX:MaxMetaspaceSize",
                        "CodeCache GC Threshold", "-XX:ReservedCodeCacheSize",
                        "G1 Periodic Collection", "G1PeriodicGCInvokesConcurrent")
                .forEach((cause, remedy) -> {
                    Reading reading = reading("G1");
                    reading.sawFull(cause, 1);
                    assertThat(Check.of(reading).problems().get(0).remedy()).contains(remedy);
                });
    }

    @Test
    void aFixedYoungDefeatsThePauseGoal() {
        assertThat(problems(reading("G1", "-XX:MaxGCPauseMillis=20"))).isEmpty();
        assertThat(problems(reading("G1", "-XX:MaxGCPauseMillis=20", "-Xmn100m")))
                .containsExactly(Problem.Kind.IGNORED_FLAGS);
    }
}
