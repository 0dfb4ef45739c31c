package dev.tenure.check;

import dev.tenure.analysis.diagnosis.Diagnosis;
import dev.tenure.analysis.diagnosis.Symptoms;
import dev.tenure.analysis.history.GarbageCollector;
import dev.tenure.analysis.history.GcEvent;
import dev.tenure.analysis.history.Source;
import dev.tenure.simulator.flags.Collector;
import dev.tenure.simulator.flags.FlagException;
import dev.tenure.simulator.flags.Flags;
import dev.tenure.simulator.flags.Machine;
import dev.tenure.simulator.flags.Settings;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a live JVM, a recording or a log tells, in one form. Each source fills in what it can. */
final class Reading {
    static final String UNKNOWN_CAUSE = "unknown";
    static final String SYSTEM_GC = "System.gc()";
    final GarbageCollector collector;
    final int jdk;
    final Flags flags;
    final Map<Quantity, Long> figures = new EnumMap<>(Quantity.class);
    /** The values of flags, whoever chose them. */
    final Map<String, String> values = new HashMap<>();

    final List<String> notes = new ArrayList<>();

    /** Null if the collector has no model, or the heap's size is unknown. */
    @Nullable
    Settings settings;
    /** The machine's memory or the container's limit; 0 if unknown. */
    long memoryBytes;
    /** The least that the process needs beside its heap. */
    long nonHeapBytes;

    List<String> blindSpots;
    boolean jdkKnown = true;
    boolean flagsKnown = true;
    boolean hasCollected;
    long allocatingThreads = 1;
    /** The survivors from age 1 up, and the bytes at which they lower the threshold. */
    List<Long> ages = List.of();

    long desiredSurvivorBytes;

    /** Of a live JVM's collections, as they are seen. */
    final Symptoms symptoms = new Symptoms();

    /** That of a recording or a log, which know more of their JVM. */
    @Nullable
    Diagnosis diagnosis;
    /** Whether the program has made direct buffers; null if that is unknown. */
    @Nullable
    Boolean usesDirectBuffers;

    Reading(GarbageCollector collector, int jdk, Flags flags) {
        this.collector = collector;
        blindSpots = Source.COUNTERS.blindSpots(collector);
        this.jdk = jdk;
        this.flags = flags;
    }

    /** Works out what the rules give. The JVM's choice of collector stands, as it may see processors that we do not. */
    void resolve(Flags given, Machine machine) {
        for (Collector modelled : Collector.values()) {
            if (modelled.toString().equals(collector.toString())) {
                try {
                    settings = Settings.of(
                            given.knownTo(jdk)
                                    .replacedBy(Flags.of(modelled.flag()))
                                    .unlocked(),
                            jdk,
                            machine);
                } catch (FlagException e) {
                    notes.add("The rules cannot be applied. " + e.getMessage());
                }
                return;
            }
        }
    }

    void put(Quantity quantity, @Nullable Long figure) {
        if (figure != null && figure >= 0) {
            figures.put(quantity, figure);
        }
    }

    /** Takes the figures that are flags. */
    void readValues() {
        put(Quantity.INITIAL_HEAP, number("InitialHeapSize"));
        put(Quantity.MAX_HEAP, number("MaxHeapSize"));
        put(Quantity.MAX_YOUNG, number("MaxNewSize"));
        put(Quantity.MAX_TENURING_THRESHOLD, number("MaxTenuringThreshold"));
        put(Quantity.METASPACE_THRESHOLD, number("MetaspaceSize"));
        put(Quantity.REGION, number("G1HeapRegionSize"));
        put(Quantity.IHOP, number("InitiatingHeapOccupancyPercent"));
    }

    /** Where the boundary is fixed, young is what old leaves. */
    void putMaxOld(@Nullable Long bytes) {
        put(Quantity.MAX_OLD, bytes);
        if (bytes != null && bytes > 0 && !isG1() && figures.containsKey(Quantity.MAX_HEAP)) {
            put(Quantity.MAX_YOUNG, figure(Quantity.MAX_HEAP) - bytes);
        }
    }

    /** Counts one young collection. The threshold is -1 if unknown. */
    void sawYoung(long threshold, boolean overflow) {
        symptoms.add(GcEvent.counted(
                GcEvent.Kind.YOUNG,
                "",
                new GcEvent.Tenuring((int) threshold, (int) figure(Quantity.MAX_TENURING_THRESHOLD), new long[0]),
                overflow));
    }

    void sawFull(String cause, long count) {
        for (long i = 0; i < count; i++) {
            symptoms.add(GcEvent.counted(
                    GcEvent.Kind.FULL, cause.isEmpty() ? UNKNOWN_CAUSE : cause, GcEvent.Tenuring.UNKNOWN, false));
        }
    }

    Diagnosis diagnosis() {
        return diagnosis != null
                ? diagnosis
                : Diagnosis.of(
                        symptoms, new Diagnosis.Subject(collector, figure(Quantity.MAX_HEAP), Double.NaN, false));
    }

    /** Zero if unknown. */
    long figure(Quantity quantity) {
        return figures.getOrDefault(quantity, 0L);
    }

    @Nullable
    Long number(String flag) {
        String value = values.getOrDefault(flag, "");
        return value.matches("\\d{1,18}") ? Long.valueOf(value) : null;
    }

    boolean isG1() {
        return collector == GarbageCollector.G1;
    }

    boolean isParallel() {
        return collector == GarbageCollector.PARALLEL;
    }
}
