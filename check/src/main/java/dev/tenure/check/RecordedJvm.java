package dev.tenure.check;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.explain.RecordedHistory;
import dev.tenure.analysis.predict.RecordedSettings;
import dev.tenure.analysis.run.Pools;
import dev.tenure.analysis.run.Recording;
import dev.tenure.analysis.summary.GcSummary;
import dev.tenure.recording.event.Collection;
import dev.tenure.recording.event.Start;
import dev.tenure.recording.event.Usage;
import dev.tenure.simulator.Spaces;
import dev.tenure.simulator.flags.Machine;
import java.util.Arrays;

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
        GcSummary history = RecordedHistory.of(run);
        reading.diagnosis = history.diagnosis();
        reading.blindSpots = history.blindSpots();
        for (Collection collection : recording.collections()) {
            if (collection.kind() == Collection.Kind.YOUNG || collection.kind() == Collection.Kind.MIXED) {
                reading.put(Quantity.TENURING_THRESHOLD, (long) collection.threshold());
                reading.ages = Arrays.stream(collection.ageTable()).boxed().toList();
            }
        }
        return reading;
    }
}
