package dev.tenure.analysis.gclog;

import static dev.tenure.analysis.Units.known;
import static dev.tenure.analysis.history.GarbageCollector.CMS;
import static dev.tenure.analysis.history.GarbageCollector.EPSILON;
import static dev.tenure.analysis.history.GarbageCollector.G1;
import static dev.tenure.analysis.history.GarbageCollector.PARALLEL;
import static dev.tenure.analysis.history.GarbageCollector.SERIAL;
import static dev.tenure.analysis.history.GarbageCollector.SHENANDOAH;
import static dev.tenure.analysis.history.GarbageCollector.UNKNOWN;
import static dev.tenure.analysis.history.GarbageCollector.ZGC;

import dev.tenure.analysis.history.GarbageCollector;
import dev.tenure.analysis.history.Parentheses;
import dev.tenure.analysis.summary.GcSummary;
import dev.tenure.simulator.flags.Flags;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a log tells of the JVM, in its header or, where that was rotated away, by the words that it uses. */
final class JvmFacts {

    private static final Map<String, GarbageCollector> BY_BANNER = Map.of(
            "Using Serial",
            SERIAL,
            "Using Parallel",
            PARALLEL,
            "Using Concurrent Mark Sweep",
            CMS,
            "Using G1",
            G1,
            "Using The Z Garbage Collector",
            ZGC,
            "Using Shenandoah",
            SHENANDOAH,
            "Using Epsilon",
            EPSILON,
            "Using Epsilon GC",
            EPSILON);
    private static final Map<String, GarbageCollector> BY_FLAG = Map.of(
            "+UseSerialGC", SERIAL,
            "+UseParallelGC", PARALLEL,
            "+UseParallelOldGC", PARALLEL,
            "+UseConcMarkSweepGC", CMS,
            "+UseG1GC", G1,
            "+UseShenandoahGC", SHENANDOAH);

    /** More than one only if the JVM was restarted with another. */
    final Set<GarbageCollector> collectors = new LinkedHashSet<>();

    GarbageCollector collector = UNKNOWN;
    String version = "";
    long maxHeapBytes = -1;
    long initialHeapBytes = -1;
    long memoryBytes = -1;
    List<String> flags = List.of();
    long regionBytes = -1;
    boolean legacy;
    boolean outOfMemory;

    private @Nullable Stamp launch;
    private boolean rotated;

    void uses(GarbageCollector name) {
        if (collector != name) {
            collector = name;
            collectors.add(name);
        }
    }

    GcSummary.Jvm summary() {
        return new GcSummary.Jvm(
                List.copyOf(collectors),
                collector,
                version.isEmpty() ? null : version,
                known(maxHeapBytes),
                known(initialHeapBytes),
                known(memoryBytes),
                flags,
                legacy);
    }

    /** The stamp of a launch that no entry has carried yet. */
    @Nullable
    Stamp takeLaunch() {
        Stamp stamp = launch;
        launch = null;
        return stamp;
    }

    /** Takes a line that belongs to no collection, and says whether it was of the header. */
    boolean read(String line) {
        int using = line.indexOf("Using ");
        GarbageCollector announced = using < 0 ? null : BY_BANNER.get(line.substring(using));
        if (announced != null) {
            uses(announced);
            launch = Stamp.ofDecorators(line, using);
            return true;
        }
        return line.indexOf(':') >= 0 && (readUnified(line) || readLegacy(line));
    }

    private boolean readUnified(String line) {
        long region =
                Math.max(Figures.sizeAfter(line, "Heap Region Size:"), Figures.sizeAfter(line, "Heap region size:"));
        long heap = Figures.sizeAfter(line, "Max Capacity:");
        int at = line.indexOf("Version: ");
        if (region > 0) {
            regionBytes = region;
        } else if (heap > 0 && !line.contains("Soft")) {
            maxHeapBytes = heap;
        } else if (line.contains("Initial Capacity: ")) {
            initialHeapBytes = Figures.sizeAfter(line, "Initial Capacity:");
        } else if (line.contains("] Memory: ")) {
            memoryBytes = Figures.sizeAfter(line, "] Memory:");
        } else if (line.contains("Heap address: ")) {
            maxHeapBytes = Math.max(-1, Figures.sizeAfter(line, "size:") << 20);
        } else if (at >= 0 && (line.endsWith("(release)") || line.endsWith("debug)"))) {
            version = line.substring(at + "Version: ".length()).split("[-+ ]", 2)[0];
        } else {
            return false;
        }
        return true;
    }

    private boolean readLegacy(String line) {
        int version8 = line.indexOf("(1.");
        if (line.contains("GC log file created")) {
            // JDK 8 repeats its header in each file of a rotation.
            rotated = true;
        } else if (version8 >= 0 && line.contains(" VM (") && line.contains("built on")) {
            version = Parentheses.within(line, version8).split("-", 2)[0];
            launch = rotated ? launch : Stamp.NONE;
            rotated = false;
        } else if (line.contains("page, physical ")) {
            memoryBytes = 1024 * (long) Figures.number(line, line.indexOf("physical ") + "physical ".length());
        } else if (line.contains("CommandLine flags:")) {
            maxHeapBytes = Figures.sizeAfter(line, "-XX:MaxHeapSize=");
            initialHeapBytes = Figures.sizeAfter(line, "-XX:InitialHeapSize=");
            flags = Flags.readable(List.of(line.split(" ", -1))).words();
            BY_FLAG.forEach((flag, name) -> {
                if (line.contains(flag)) {
                    uses(name);
                }
            });
        } else {
            return false;
        }
        legacy = true;
        return true;
    }
}
