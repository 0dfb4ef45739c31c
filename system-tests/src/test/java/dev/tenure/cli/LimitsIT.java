package dev.tenure.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenure.analysis.run.Recording;
import dev.tenure.harness.Built;
import dev.tenure.harness.Exit;
import dev.tenure.harness.Fork;
import dev.tenure.harness.Jdk;
import dev.tenure.recording.RecordingWriter;
import dev.tenure.recording.event.Allocation;
import dev.tenure.recording.event.Death;
import dev.tenure.recording.event.Event;
import dev.tenure.recording.event.Frame;
import dev.tenure.recording.event.Inspection;
import dev.tenure.recording.event.Name;
import dev.tenure.recording.event.Stack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Long recordings, in heaps so small that only a command that refuses them unread, or is frugal, gets through. */
class LimitsIT {
    private static final int SAMPLES = 400_000;

    @TempDir
    Path directory;

    @Test
    void oneOverALimitIsRefusedUnread() throws IOException {
        write(1, new Death(50_000_001, 0, 1));
        assertThat(sites("16m").failure(1)).contains("over 50 million samples", "shorter time");

        write(1, new Inspection(Inspection.Scope.YOUNG, 10_000_001, 0));
        assertThat(sites("128m").failure(1)).contains("over 10 million collections");
    }

    @Test
    void oneTooLargeForTheHeapNamesAHeapThatHoldsIt() throws IOException {
        write(1, new Death(SAMPLES - 1, 0, 1));

        String refusal = sites("16m").failure(1);
        assertThat(refusal).contains("more samples than fit", "TENURE_OPTS=-Xmx");
        sites(refusal.replaceFirst(".*-Xmx(\\d+m).*", "$1")).succeeded();
    }

    @Test
    void stacksThatAreDefinedAgainTakeNoMoreMemory() throws IOException {
        // Kept apart, these would take 170 MB.
        write(100, new Death(SAMPLES - 1, 0, 1));

        assertThat(sites("96m").json().at("/sites/0/samples").asInt()).isEqualTo(SAMPLES);
    }

    private Exit sites(String heap) {
        return Fork.run(
                directory,
                Jdk.current().java(),
                "-XX:+UseSerialGC",
                "-Xmx" + heap,
                "-jar",
                Built.CLI,
                "sites",
                "long.tenure",
                "--json");
    }

    /** Samples of one site, each after a definition of the same stack. */
    private void write(int stackDepth, Event last) throws IOException {
        Recording real = Recording.read(Built.PROGRAMS.resolve("recordings/version-1.tenure"));
        SplittableRandom random = new SplittableRandom(1);
        try (RecordingWriter out = new RecordingWriter(Files.newOutputStream(directory.resolve("long.tenure")))) {
            out.write(real.start());
            out.write(real.firstUsage());
            out.write(new Name("[B"));
            out.write(new Frame("", "Main", "main", 1));
            for (int sample = 0; sample < SAMPLES; sample++) {
                out.write(new Stack(new int[stackDepth], false));
                out.write(new Allocation(
                        sample, 0, 0, sample, 0, 16, random.nextInt(16, 1 << 24), Allocation.Placement.HEAP));
            }
            out.write(last);
        }
    }
}
