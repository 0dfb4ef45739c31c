package dev.tenure.check;

import com.sun.management.OperatingSystemMXBean;
import dev.tenure.analysis.history.GarbageCollector;
import dev.tenure.inspector.attach.Counters;
import dev.tenure.inspector.attach.Jvm;
import dev.tenure.inspector.attach.Launch;
import dev.tenure.inspector.attach.Proc;
import dev.tenure.inspector.status.Flag;
import dev.tenure.inspector.status.GcCount;
import dev.tenure.inspector.status.Pool;
import dev.tenure.inspector.status.Pool.Role;
import dev.tenure.inspector.status.Resident;
import dev.tenure.inspector.status.Status;
import dev.tenure.inspector.status.StatusReader;
import dev.tenure.inspector.status.Tenuring;
import dev.tenure.simulator.flags.Flags;
import dev.tenure.simulator.flags.Machine;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a running JVM through the inspector. */
final class LiveJvm {
    private static final Pattern MEMORY = Pattern.compile("MemTotal: +(\\d+) kB");
    private static final int WORD_BYTES = 8;
    /** The JDK loads this class with the first buffer that it allocates outside the heap. */
    private static final String BUFFER_CLEANER = "java.nio.DirectByteBuffer$Deallocator";

    private final Jvm jvm;
    private final StatusReader reader;

    LiveJvm(Jvm jvm) {
        this.jvm = jvm;
        this.reader = StatusReader.of(jvm);
    }

    Reading read(@Nullable Duration watch) {
        Status status = reader.read();
        int jdk = jvm.feature() == 0 ? Runtime.version().feature() : jvm.feature();
        Reading reading = new Reading(GarbageCollector.named(String.valueOf(status.collector())), jdk, givenFlags());
        reading.notes.addAll(status.notes());
        reader.flags().all().forEach(flag -> reading.values.put(flag.name(), flag.value()));
        reading.readValues();
        memory(reading, status);
        spaces(reading, status);
        tenuring(reading, status);
        if (reader.flags().enabled("DisableExplicitGC") && jdk > 8) {
            reading.usesDirectBuffers = reader.connection()
                    .map(connection -> connection
                            .runIfKnown("VM.class_hierarchy " + BUFFER_CLEANER)
                            .contains(BUFFER_CLEANER))
                    .orElse(null);
        }
        if (jvm.counters().shared()) {
            new CollectionWatch(jvm, reading).follow(watch);
        }
        return reading;
    }

    /** As they were typed, since the JVM rounds what it shows; and those that came by other ways. */
    private Flags givenFlags() {
        List<String> words = new ArrayList<>(
                jvm.launch().options().stream().map(Launch.Option::text).toList());
        for (Flag flag : reader.flags().all()) {
            if (flag.origin() == Flag.Origin.CONFIG_FILE || flag.origin() == Flag.Origin.RUN_TIME) {
                words.add(Flags.word(flag.name(), flag.value()));
            }
        }
        return Flags.readable(words);
    }

    private void memory(Reading reading, Status status) {
        // The bean would give our own container's limit, and not the host's memory.
        Matcher host = MEMORY.matcher(Proc.text(Path.of("/proc/meminfo")));
        long machine = host.find()
                ? 1024 * Long.parseLong(host.group(1))
                : ((OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean()).getTotalMemorySize();
        Resident resident = status.resident();
        reading.memoryBytes = machine;
        if (resident != null) {
            reading.memoryBytes = Math.min(machine, Objects.requireNonNullElse(resident.limitBytes(), machine));
            reading.nonHeapBytes = resident.totalBytes() - resident.heapBytes() - resident.fileBytes();
        }
        boolean seesLimit = reader.flags().enabled("UseContainerSupport") || reading.values.isEmpty();
        reading.resolve(
                reading.flags,
                new Machine(
                        seesLimit ? reading.memoryBytes : machine,
                        Runtime.getRuntime().availableProcessors()));
    }

    private void spaces(Reading reading, Status status) {
        reading.put(Quantity.MAX_HEAP, status.heap().maxBytes());
        Map<Role, Quantity> quantities = Map.of(
                Role.EDEN,
                Quantity.EDEN,
                Role.SURVIVOR,
                Quantity.SURVIVOR,
                Role.OLD,
                Quantity.OLD,
                Role.METASPACE,
                Quantity.METASPACE);
        quantities.forEach((role, quantity) -> status.poolsOf(role).stream()
                .mapToLong(Pool::committedBytes)
                .max()
                .ifPresent(bytes -> reading.put(quantity, bytes)));
        status.poolsOf(Role.OLD).forEach(old -> reading.putMaxOld(old.maxBytes()));
        Counters counters = jvm.counters();
        reading.hasCollected =
                !counters.shared() || status.collections().stream().anyMatch(count -> count.count() > 0);
        long fills = counters.number("sun.gc.tlab.fills");
        if (fills > 0) {
            reading.put(Quantity.TLAB, WORD_BYTES * counters.number("sun.gc.tlab.alloc") / fills);
            reading.allocatingThreads = counters.number("sun.gc.tlab.allocThreads");
        }
    }

    private static void tenuring(Reading reading, Status status) {
        Tenuring tenuring = status.tenuring();
        if (tenuring != null) {
            reading.put(Quantity.MAX_TENURING_THRESHOLD, tenuring.maxThreshold());
            reading.ages = tenuring.bytesByAge();
            reading.desiredSurvivorBytes = tenuring.desiredSurvivorBytes();
            // The counter is first written by a young collection.
            reading.put(
                    Quantity.TENURING_THRESHOLD, status.count(GcCount.Kind.YOUNG) > 0 ? tenuring.threshold() : null);
        }
    }
}
