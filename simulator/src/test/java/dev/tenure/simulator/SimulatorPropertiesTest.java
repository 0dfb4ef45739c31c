package dev.tenure.simulator;

import static dev.tenure.simulator.Lessons.KB;
import static dev.tenure.simulator.Lessons.MB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenure.simulator.SimulatedCollection.Kind;
import dev.tenure.simulator.flags.Collector;
import dev.tenure.simulator.model.Simulator;
import dev.tenure.simulator.trace.Samples;
import dev.tenure.simulator.trace.Trace;
import dev.tenure.simulator.trace.TraceBuilder;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;

/** What must hold for any program under any settings. Each seed gives both. */
@PropertyDefaults(tries = 400, shrinking = ShrinkingMode.OFF)
class SimulatorPropertiesTest {
    @Property(seed = "1")
    void noSpaceExceedsItsCapacity(@ForAll long seed, @ForAll Collector collector) {
        Simulator simulator = simulator(seed, collector);
        Simulation run = simulator.run(trace(seed));

        for (SimulatedCollection collection : run.collections()) {
            Spaces after = collection.after();
            assertThat(after.used())
                    .isLessThanOrEqualTo(simulator.settings().sizes().maxHeap());
            assertThat(after.edenUsed()).isBetween(0L, after.edenCapacity());
            assertThat(after.oldUsed()).isBetween(0L, after.oldCapacity());
            // A full collection that cannot empty young packs both survivor spaces.
            assertThat(after.survivorUsed())
                    .isBetween(0L, after.survivorCapacity() * (collection.kind() == Kind.FULL ? 2 : 1));
        }
    }

    @Property(seed = "2")
    void bytesAreConserved(@ForAll long seed, @ForAll Collector collector) {
        Trace trace = trace(seed);
        Simulation run = simulator(seed, collector).run(trace);

        assertThat(run.promotions().stream().mapToLong(Promotion::bytes).sum())
                .isEqualTo(run.totals().promotedBytes() + run.totals().directToOldBytes())
                .isLessThanOrEqualTo(trace.length());
        for (SimulatedCollection collection : run.collections()) {
            // Nothing live is lost, and a collection makes no bytes but G1's waste.
            // The object being allocated is not in the heap yet.
            // A sample that straddles the end of eden is trimmed by up to its 16 KB.
            assertThat(collection.after().used())
                    .isGreaterThanOrEqualTo((long) (0.99 * live(trace.samples(), collection.clock())));
            if (!collection.rules().contains(Rule.EVACUATION_FAILURE)) {
                assertThat(collection.after().used())
                        .isLessThanOrEqualTo((long) (1.05 * collection.before().used()));
            }
        }
    }

    @Property(seed = "3", tries = 50)
    void aSeedFixesTheResult(@ForAll long seed, @ForAll Collector collector) {
        assertThat(simulator(seed, collector).run(trace(seed)))
                .isEqualTo(simulator(seed, collector).run(trace(seed)));
    }

    @Property(seed = "4")
    void memoryRunsOutIfAndOnlyIfTooMuchIsLive(@ForAll long seed, @ForAll Collector collector) {
        Trace trace = trace(seed);
        Simulator simulator = simulator(seed, collector);
        long heap = simulator.settings().sizes().maxHeap();
        long peak = IntStream.rangeClosed(1, 100)
                .mapToLong(i -> live(trace.samples(), trace.length() * i / 100))
                .max()
                .orElseThrow();

        if (peak > heap + MB || peak < heap / 4) {
            assertThat(simulator.run(trace).totals().outOfMemory()).isEqualTo(peak > heap);
        }
    }

    /** The bytes of the samples that are wholly allocated and not dead. */
    private static long live(Samples samples, long clock) {
        long bytes = 0;
        for (int i = 0; i < samples.count() && samples.births()[i] + samples.weights()[i] <= clock; i++) {
            bytes += samples.deaths()[i] > clock ? samples.weights()[i] : 0;
        }
        return bytes;
    }

    private static Trace trace(long seed) {
        RandomGenerator random = new SplittableRandom(seed);
        TraceBuilder trace = Trace.builder().bytesPerMilli(random.nextDouble(1e5, 4e6));
        double immortalShare = random.nextDouble(0.4);
        for (int i = 0; i < 200; i++) {
            long lifetime = random.nextDouble() < immortalShare ? Trace.NEVER : 1L << random.nextInt(16, 28);
            trace.site(random.nextInt(4));
            switch (random.nextInt(50)) {
                case 0 -> trace.systemGc();
                case 1, 2 -> trace.array(random.nextLong(256 * KB, 4 * MB), lifetime);
                case 3 -> trace.object(random.nextLong(256 * KB, 2 * MB), lifetime);
                default ->
                    trace.smallObjects(16 * KB * random.nextInt(64), lifetime).garbage(16 * KB * random.nextInt(200));
            }
        }
        return trace.build();
    }

    private static Simulator simulator(long seed, Collector collector) {
        RandomGenerator random = new SplittableRandom(~seed);
        int heap = random.nextInt(16, 200);
        String flags = collector.flag() + " -Xmx" + heap + "m -Xms" + (random.nextBoolean() ? heap : 8) + "m"
                + (random.nextBoolean() ? "" : " -XX:NewRatio=" + random.nextInt(1, 6))
                + (random.nextBoolean() ? "" : " -XX:SurvivorRatio=" + random.nextInt(1, 12))
                + (random.nextBoolean() ? "" : " -XX:MaxTenuringThreshold=" + random.nextInt(16))
                + (random.nextInt(4) > 0 ? "" : " -XX:-UseAdaptiveSizePolicy -XX:PretenureSizeThreshold=1m");
        int[] jdks = collector == Collector.CMS ? new int[] {8, 11} : new int[] {8, 11, 17, 21, 25};
        return Lessons.simulator(flags, jdks[random.nextInt(jdks.length)]).withSeed(seed);
    }
}
