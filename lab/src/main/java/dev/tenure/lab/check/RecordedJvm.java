package dev.tenure.lab.check;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.predict.RecordedSettings;
import dev.tenure.analysis.run.CollectionHistory;
import dev.tenure.analysis.run.Pools;
import dev.tenure.analysis.run.Recording;
import dev.tenure.analysis.site.Fates;
import dev.tenure.recording.event.Collection;
import dev.tenure.recording.event.Start;
import dev.tenure.recording.event.Usage;
import dev.tenure.simulator.PromotionRule;
import dev.tenure.simulator.Spaces;
import dev.tenure.simulator.flags.Machine;
import java.util.Arrays;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Reads a JVM from a recording, as it was at the end. */
final class RecordedJvm {
    /** The JDK keeps a few small direct buffers for itself. */
    private static final long OWN_BUFFER_BYTES = 256 * 1024;

    private RecordedJvm() {}

    static Reading read(RecordedRun run) {
        Recording recording = run.recording();
        Start start = recording.start();
        Reading reading = new Reading(recording.collector(), start.jdk(), RecordedSettings.chosenFlags(start));
        start.flags().forEach(flag -> reading.values.put(flag.name(), flag.value()));
        reading.readValues();
        reading.memoryBytes = start.memoryBytes();
        reading.resolve(reading.flags, new Machine(start.memoryBytes(), start.cpus()));

        Usage last = recording.lastUsage();
        Pools pools = run.history().pools();
        Spaces spaces = pools.spaces(last.pools());
        reading.put(Quantity.EDEN, spaces.edenCapacity());
        reading.put(Quantity.SURVIVOR, spaces.survivorCapacity());
        reading.put(Quantity.OLD, spaces.oldCapacity());
        reading.putMaxOld(pools.old(last.pools()).max());
        reading.put(Quantity.METASPACE, pools.metaspace(last.pools()).committed());

        long direct = recording.usages().stream()
                .flatMap(usage -> usage.buffers().stream())
                .filter(buffers -> buffers.name().equals("direct"))
                .mapToLong(Usage.Buffers::bytes)
                .max()
                .orElse(0);
        reading.usesDirectBuffers = direct > OWN_BUFFER_BYTES;
        reading.nonHeapBytes = direct + reading.figure(Quantity.METASPACE);
        reading.hasCollected = start.attached() || run.history().count() > 0;
        collections(run, reading);
        return reading;
    }

    private static void collections(RecordedRun run, Reading reading) {
        CollectionHistory history = run.history();
        Set<Integer> overflows = overflows(run);
        for (Collection collection : run.recording().collections()) {
            int number = collection.number();
            if (!collection.kind().isNumbered() || history.isCensus(number)) {
                continue;
            }
            // Parallel runs a young collection before the full one, for the same call.
            boolean prelude = collection.kind() == Collection.Kind.YOUNG
                    && number < history.count()
                    && reading.isParallel()
                    && history.is(number + 1, Collection.Kind.FULL);
            reading.explicitCollections += collection.cause().equals(Reading.SYSTEM_GC) && !prelude ? 1 : 0;
            if (collection.kind() == Collection.Kind.FULL) {
                reading.sawFull(collection.cause(), 1);
            } else {
                reading.sawYoung(history.threshold(number), overflows.contains(number));
                reading.put(Quantity.TENURING_THRESHOLD, (long) collection.threshold());
                reading.ages = Arrays.stream(collection.ageTable()).boxed().toList();
            }
        }
    }

    /** The collections in which a sample was seen to overflow. */
    private static Set<Integer> overflows(RecordedRun run) {
        Fates fates = new Fates(run);
        return IntStream.range(0, run.recording().samples().count())
                .filter(sample -> fates.rule(sample) == PromotionRule.SURVIVOR_OVERFLOW)
                .mapToObj(run.history()::promotingCollection)
                .collect(Collectors.toSet());
    }
}
