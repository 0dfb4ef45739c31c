package dev.tenure.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.site.Estimate;
import dev.tenure.harness.Built;
import dev.tenure.harness.Exhaustive;
import dev.tenure.harness.Fork;
import dev.tenure.harness.Jdk;
import dev.tenure.harness.Recorded;
import dev.tenure.programs.agent.Hoard;
import dev.tenure.programs.agent.Soak;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The agent's own memory is bounded, whatever the application does and for however long. */
class FootprintIT {
    private static final long MB = 1 << 20;

    @TempDir
    Path directory;

    /** So densely sampled, and so much kept, that the agent reaches each of its limits. */
    @Test
    void atItsLimitsTheAgentHoldsUnder8Megabytes() {
        List<String> program = List.of(
                "-XX:+UseSerialGC",
                "-XX:MarkSweepDeadRatio=0",
                "-Xms400m",
                "-Xmx400m",
                "-Xmn100m",
                Hoard.class.getName());
        long plain = Long.parseLong(Fork.run(directory, Jdk.current().java(), "-cp", Built.PROGRAMS, program)
                .succeeded()
                .out()
                .strip());
        Recorded recorded = Recorded.withOptions(",interval=1k,rate=1000000", Jdk.current(), directory, program)
                .quietly();
        RecordedRun run = RecordedRun.read(recorded.file());
        long held = Long.parseLong(recorded.exit().out().strip()) - plain;
        Estimate live = Recorded.under(run, "keep").live();

        System.out.println("The agent's live heap at its limits: " + held);
        assertThat(held).isLessThan(8 * MB);
        assertThat(live.bytes()).isCloseTo(250_000_000, within(2 * live.margin() + 25 * MB));
    }

    @Exhaustive
    @Test
    void overHalfAnHourOfLoadingAndUnloadingItStaysLevel() throws InterruptedException {
        try (Fork soak = Fork.start(
                directory,
                Jdk.current().java(),
                Recorded.agent("out=soak.tenure"),
                "-Xms256m",
                "-Xmx256m",
                "-XX:+AlwaysPreTouch",
                "-cp",
                Built.PROGRAMS,
                Soak.class.getName(),
                1_800)) {
            assertThat(soak.process().waitFor(1, TimeUnit.HOURS)).isTrue();
            System.out.println("Live heap, resident bytes, threads and dropped loaders alive:\n" + soak.out());
            List<long[]> looks = soak.exit()
                    .succeeded()
                    .out()
                    .lines()
                    .map(line -> Arrays.stream(line.split(" ", -1))
                            .mapToLong(Long::parseLong)
                            .toArray())
                    .toList();

            assertThat(looks).hasSize(10).allMatch(look -> look[2] == looks.get(0)[2] && look[3] == 0);
            assertThat(looks.get(9)[0]).isLessThan(looks.get(2)[0] + 2 * MB);
            assertThat(looks.get(9)[1]).isLessThan(looks.get(2)[1] + 16 * MB);
        }
    }
}
