package dev.tenure.analysis.leaks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.tenure.analysis.gclog.GcLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WholeHeapTest {
    @TempDir
    Path directory;

    /** A heap of 1,000 MB has a full collection in each of its first minutes, and a young one in the last. */
    private Leaks judge(int fullCollections, int minutes, IntUnaryOperator megabytesLeft) throws IOException {
        StringBuilder log = new StringBuilder("[0.001s] Using Serial\n[0.001s] Heap Max Capacity: 1000M\n");
        for (int i = 0; i < fullCollections; i++) {
            log.append("[%d.000s] GC(%d) Pause Full (System.gc()) 900M->%dM(1000M) 5.000ms%n"
                    .formatted(60 * (i + 1), i, megabytesLeft.applyAsInt(i)));
        }
        log.append("[%d.500s] GC(%d) Pause Young (Allocation Failure) 900M->800M(1000M) 5.000ms%n"
                .formatted(60 * minutes, fullCollections));
        return WholeHeap.judge(GcLog.read(List.of(Files.writeString(directory.resolve("gc.log"), log))));
    }

    @Test
    void aSteadyRiseIsALeakWithItsPaceAndTheTimeLeft() throws IOException {
        // It holds 100 + 30 x 10 = 400 MB at the end, which leaves 60 minutes.
        Leaks leaks = judge(31, 31, i -> 100 + 10 * i);

        assertThat(leaks.verdict()).isEqualTo(Verdict.LEAK);
        assertThat(leaks.findings().get(0).perMinute().bytes()).isCloseTo(10 << 20, withinPercentage(5));
        assertThat(leaks.findings().get(0).timeLeft().millis()).isCloseTo(3_600_000, withinPercentage(5));
    }

    @Test
    void aCacheThatHasWarmedAndALoadThatVariesAreNone() throws IOException {
        assertThat(judge(30, 30, i -> Math.min(300, 100 + 20 * i)).verdict()).isEqualTo(Verdict.NO_LEAK);
        Random random = new Random(1);
        int falseAlarms = 0;
        for (int run = 0; run < 200; run++) {
            int count = 6 + random.nextInt(40);
            falseAlarms += judge(count, count, i -> 300 + random.nextInt(100)).verdict() == Verdict.LEAK ? 1 : 0;
        }
        // A few readings may rise steadily by chance.
        assertThat(falseAlarms).isLessThanOrEqualTo(2);
    }

    @Test
    void growthThatIsNoisyOrEndsAtTheLimitIsNeverCleared() throws IOException {
        assertThat(judge(20, 20, i -> 100 + 15 * i + i % 2 * 150).verdict()).isNotEqualTo(Verdict.NO_LEAK);
        assertThat(judge(20, 20, i -> i == 19 ? 300 : 100 + 15 * i).verdict()).isNotEqualTo(Verdict.NO_LEAK);
        assertThat(judge(30, 30, i -> Math.min(880, 100 + 80 * i)).verdict()).isNotEqualTo(Verdict.NO_LEAK);
    }

    @Test
    void fewOrEarlyOldCollectionsProveNothing() throws IOException {
        assertThat(judge(3, 3, i -> 100).verdict()).isEqualTo(Verdict.NOT_ENOUGH_EVIDENCE);
        assertThat(judge(10, 100, i -> 100).verdict()).isEqualTo(Verdict.NOT_ENOUGH_EVIDENCE);
        assertThat(judge(10, 100, i -> 100 + 20 * i).verdict()).isEqualTo(Verdict.NOT_ENOUGH_EVIDENCE);
    }
}
