package dev.tenure.analysis.lifetime;

import static dev.tenure.analysis.RunBuilder.EDEN;
import static dev.tenure.analysis.RunBuilder.MB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.RunBuilder;
import dev.tenure.analysis.run.SampleTable;
import dev.tenure.analysis.trace.Traces;
import dev.tenure.simulator.trace.Samples;
import dev.tenure.simulator.trace.Trace;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class LifetimesTest {
    private static final int PER_EDEN = 100;

    /** No collection sees an object live 10 MB, yet a tenth of them are caught alive, and that fixes it. */
    @Property(tries = 12, seed = "1")
    void findsALifetimeFarShorterOrLongerThanAnEden(@ForAll @IntRange(min = 8, max = 400) int megabytes) {
        RecordedRun run = runWith(() -> megabytes * MB);
        Samples samples = new Traces(run, false).draw(0).samples();

        double[] lives = IntStream.range(0, samples.count() / 2)
                .mapToDouble(i -> (double) samples.deaths()[i] - samples.births()[i])
                .sorted()
                .toArray();

        assertThat(lives[lives.length / 2] / MB).isCloseTo(megabytes, withinPercentage(15));
    }

    @Test
    void predictsWhatASmallerEdenWouldFindAlive() {
        SplittableRandom random = new SplittableRandom(2);
        RecordedRun run = runWith(() -> (long) (-20 * MB * Math.log(random.nextDouble())));
        Samples samples = new Traces(run, false).draw(0).samples();

        long eden = 25 * MB;
        long survivors = IntStream.range(0, samples.count())
                .filter(i -> samples.deaths()[i] > (samples.births()[i] / eden + 1) * eden)
                .count();

        // For a mean life of 20 and births spread over 25: 20 / 25 * (1 - exp(-25 / 20)) = 0.571.
        assertThat((double) survivors / samples.count()).isCloseTo(0.571, within(0.06));
    }

    @Property(tries = 10, seed = "3")
    void everyDrawnDeathLiesWithinWhatWasSeenAndASeedFixesIt(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        RecordedRun run = runWith(() -> (long) Math.exp(random.nextDouble(10, 23)));
        Traces traces = new Traces(run, false);
        SampleTable seen = run.recording().samples();
        long[] deaths = traces.resample(seed).samples().deaths();

        for (int i = 0; i < deaths.length; i++) {
            int sample = traces.sample(i);
            long latest = seen.deadBy(sample) == SampleTable.NEVER ? Trace.NEVER : seen.deadBy(sample) * EDEN;
            assertThat(deaths[i]).isGreaterThan(seen.aliveAt(sample) * EDEN).isLessThanOrEqualTo(latest);
        }
        assertThat(traces.resample(seed).samples().deaths()).isEqualTo(deaths);
    }

    /** Fifteen edens of evenly born samples, each seen dead at the first collection after its death. */
    private static RecordedRun runWith(LongSupplier lifetime) {
        RunBuilder run = new RunBuilder();
        Map<Integer, Long> deaths = new TreeMap<>();
        while (run.collections() < 15) {
            for (int i = 0; i < PER_EDEN; i++) {
                long birth = run.collections() * EDEN + (2 * i + 1) * EDEN / (2 * PER_EDEN);
                deaths.put(run.allocate("site", EDEN / PER_EDEN), birth + lifetime.getAsLong());
            }
            run.young(0, 15);
            List<Integer> dead = deaths.keySet().stream()
                    .filter(sample -> deaths.get(sample) <= run.collections() * EDEN)
                    .toList();
            dead.forEach(run::died);
            dead.forEach(deaths::remove);
        }
        return run.end();
    }
}
