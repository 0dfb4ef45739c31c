package dev.tenure.analysis.diagnosis;

import static dev.tenure.analysis.Units.bytes;
import static dev.tenure.analysis.Units.count;
import static dev.tenure.analysis.Units.millis;
import static dev.tenure.analysis.Units.percent;

import dev.tenure.analysis.diagnosis.Diagnosis.Harm;
import dev.tenure.analysis.diagnosis.Problem.Kind;
import dev.tenure.analysis.diagnosis.Symptoms.Seen;
import dev.tenure.analysis.history.Cause;
import dev.tenure.analysis.history.Change;
import dev.tenure.analysis.history.GarbageCollector;
import dev.tenure.analysis.history.GcEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** Decides which symptoms amount to a problem, and words each with its evidence and its remedy. */
final class Findings {
    /** A fault in fewer of the collections than this is a burst, such as start-up. */
    private static final double HABIT = 0.1;

    /** Every JVM collects a few times for metaspace and code as it starts, which costs little unless they are full ones. */
    private static final int AT_START_UP = 8;

    private static final double LONG_WAIT_MILLIS = 100;
    private static final double MUCH_PAUSED = 0.1;
    private static final double FATAL = Double.POSITIVE_INFINITY;
    private static final String FIND_LEAK =
            "'tenure leaks' on a recording says whether something leaks; if nothing does, raise -Xmx.";

    private final Symptoms symptoms;
    private final Diagnosis.Subject subject;
    private final List<Harm> found = new ArrayList<>();

    /** Of the full collections for lack of room. */
    private final double fullMillis;

    Findings(Symptoms symptoms, Diagnosis.Subject subject) {
        this.symptoms = symptoms;
        this.subject = subject;
        fullMillis = symptoms.of(Kind.FULL_COLLECTIONS).millis;
    }

    List<Harm> all() {
        heap();
        concurrentCollectors();
        humongous();
        failures();
        safepoints();
        metaspaceAndCode();
        systemGc();
        prematurePromotion();
        fullCollections();
        overhead();
        return found;
    }

    private void heap() {
        Seen futile = symptoms.of(Kind.HEAP_EXHAUSTED);
        GcEvent last = symptoms.lastFutile;
        Floors.Rise rise = symptoms.floors.rise(subject.maxHeapBytes());
        if (last != null && (futile.count > 1 || subject.outOfMemory())) {
            Change old = last.spaces().old();
            boolean ofOld = old != null && old.capacity() > 0 && subject.collector() != GarbageCollector.G1;
            Change space = Objects.requireNonNull(
                    ofOld || last.spaces().heap() == null ? old : last.spaces().heap());
            add(
                    Kind.HEAP_EXHAUSTED,
                    FATAL,
                    (ofOld ? "Old" : "The heap") + " is full: " + count(futile.count, "full collection")
                            + " could not make room in it, and the last left " + bytes(space.after()) + " of "
                            + bytes(space.capacity()) + " in use.",
                    FIND_LEAK);
        } else if (subject.outOfMemory() && !symptoms.metaspaceAtLimit) {
            add(Kind.HEAP_EXHAUSTED, FATAL, "The JVM ran out of memory.", FIND_LEAK);
        } else if (rise != null) {
            double span = rise.to().atMillis() - rise.from().atMillis();
            add(
                    Kind.HEAP_FILLING,
                    FATAL,
                    "The heap is filling: what stays after old is collected rose from "
                            + bytes(rise.from().bytes()) + " to "
                            + bytes(rise.to().bytes()) + " of " + bytes(rise.heapBytes())
                            + (span > 0 ? " in " + millis(span) : "") + ", and has not levelled off.",
                    FIND_LEAK);
        }
    }

    private void concurrentCollectors() {
        Seen stalls = symptoms.of(Kind.ALLOCATION_STALL);
        String headroom = "Raise -Xmx, which gives the collector time, or give it more CPU.";
        if (stalls.count > 0) {
            add(
                    Kind.ALLOCATION_STALL,
                    stalls.millis,
                    "Threads waited for memory " + count(stalls.count, "time") + ", for up to "
                            + millis(stalls.longestMillis) + ": the collector does not keep up.",
                    headroom);
        } else if (symptoms.stalledCycles > 0) {
            add(
                    Kind.ALLOCATION_STALL,
                    symptoms.pauseMillis,
                    "Threads were waiting for memory when " + count(symptoms.stalledCycles, "cycle")
                            + " began: the collector does not keep up.",
                    headroom);
        }
        Seen degenerated = symptoms.of(Kind.DEGENERATED);
        if (degenerated.count > 0) {
            add(
                    Kind.DEGENERATED,
                    degenerated.millis + fullMillis,
                    "Shenandoah ran out of memory within " + count(degenerated.count, "cycle")
                            + ", and finished each in a degenerated pause" + cost(degenerated) + ".",
                    headroom);
        }
    }

    private void humongous() {
        Seen seen = symptoms.of(Kind.HUMONGOUS);
        if (seen.full > 0 || (seen.count > 1 && seen.count >= HABIT * symptoms.collections)) {
            add(
                    Kind.HUMONGOUS,
                    seen.millis + seen.fullMillisAfter,
                    "Humongous allocation, of arrays over half a region, caused " + count(seen.count) + " of "
                            + count(symptoms.collections, "collection") + cost(seen) + ".",
                    "Allocate them in smaller pieces, or raise -XX:G1HeapRegionSize to over twice their size. 'tenure explain' on a recording names the lines.");
        }
    }

    private void failures() {
        failure(
                Kind.CONCURRENT_MODE_FAILURE,
                "Old filled before CMS had finished its cycle (concurrent mode failure)",
                "Start cycles sooner, with a lower -XX:CMSInitiatingOccupancyFraction and -XX:+UseCMSInitiatingOccupancyOnly, or enlarge old.");
        failure(
                Kind.EVACUATION_FAILURE,
                "G1 had no free region to copy to (evacuation failed)",
                "Raise -Xmx or -XX:G1ReservePercent, and do not fix young's size.");
        failure(
                Kind.PROMOTION_FAILURE,
                "Old had no room for what was to be promoted (promotion failed)",
                subject.collector() == GarbageCollector.CMS
                        ? "CMS does not compact, so old may be fragmented. Enlarge it, or move to G1."
                        : "Enlarge old, with a larger -Xmx or a smaller young.");
    }

    private void failure(Kind kind, String what, String remedy) {
        Seen seen = symptoms.of(kind);
        if (seen.count > 0) {
            add(
                    kind,
                    seen.millis + seen.fullMillisAfter,
                    what + " in " + count(seen.count, "collection") + cost(seen) + ".",
                    remedy);
        }
    }

    private void safepoints() {
        Seen waits = symptoms.of(Kind.TIME_TO_SAFEPOINT);
        if (waits.longestMillis >= LONG_WAIT_MILLIS && waits.millis >= symptoms.pauseMillis / 4) {
            add(
                    Kind.TIME_TO_SAFEPOINT,
                    waits.millis,
                    "On top of the pauses, the application stood still for " + millis(waits.millis)
                            + " while threads were slow to stop for them, once for " + millis(waits.longestMillis)
                            + " (time to safepoint).",
                    "-XX:+SafepointTimeout -XX:SafepointTimeoutDelay=100 names the threads. If they run long loops, add -XX:+UseCountedLoopSafepoints; otherwise give the JVM more CPU.");
        }
    }

    private void metaspaceAndCode() {
        Seen metaspace = symptoms.of(Kind.METASPACE);
        if (symptoms.metaspaceAtLimit) {
            add(
                    Kind.METASPACE,
                    subject.outOfMemory() ? FATAL : metaspace.millis,
                    "Metaspace reached its limit, and caused " + count(metaspace.count, "collection") + cost(metaspace)
                            + ".",
                    "Raise -XX:MaxMetaspaceSize, or look for a leak of class loaders with 'tenure leaks'.");
        } else if (isBeyondStartUp(metaspace)) {
            add(
                    Kind.METASPACE,
                    metaspace.millis,
                    "Growing metaspace caused " + count(metaspace.count, "collection") + cost(metaspace) + ".",
                    "Raise -XX:MetaspaceSize to what the program's classes need.");
        }
        Seen code = symptoms.of(Kind.CODE_CACHE);
        if (isBeyondStartUp(code)) {
            add(
                    Kind.CODE_CACHE,
                    code.millis,
                    "The JVM ran " + count(code.count, "collection") + " to free compiled code" + cost(code) + ".",
                    "Raise -XX:ReservedCodeCacheSize.");
        }
    }

    private boolean isBeyondStartUp(Seen seen) {
        return seen.full > 0 || (seen.count > AT_START_UP && seen.count >= HABIT * symptoms.collections);
    }

    private void systemGc() {
        Seen seen = symptoms.of(Kind.SYSTEM_GC);
        if (seen.count > 0) {
            add(
                    Kind.SYSTEM_GC,
                    seen.millis,
                    "System.gc() was seen to cause " + count(seen.count, "collection") + cost(seen) + ".",
                    "Find the caller; RMI and exhausted direct memory call it too."
                            + (subject.collector() == GarbageCollector.G1 && seen.full > 0
                                    ? " -XX:+ExplicitGCInvokesConcurrent shortens the pause."
                                    : ""));
        }
    }

    /** Those collections would have run anyway, so half of their time is put down to the copying that could be saved. */
    private void prematurePromotion() {
        Seen overflow = symptoms.of(Kind.SURVIVOR_OVERFLOW);
        if (isHabit(overflow)) {
            add(
                    Kind.SURVIVOR_OVERFLOW,
                    overflow.millis / 2 + symptoms.unexplainedFullMillis,
                    "Survivor space overflowed in " + ofYoung(overflow)
                            + ", so objects were promoted whatever their age.",
                    "Enlarge young, or lower -XX:SurvivorRatio. 'tenure tune' finds sizes from a recording.");
        }
        Seen collapsed = symptoms.of(Kind.COLLAPSED_THRESHOLD);
        if (isHabit(collapsed)) {
            add(
                    Kind.COLLAPSED_THRESHOLD,
                    collapsed.millis / 2 + symptoms.unexplainedFullMillis,
                    "The tenuring threshold had fallen to " + Symptoms.COLLAPSED + " or less in " + ofYoung(collapsed)
                            + ", so short-lived objects reach old.",
                    subject.collector() == GarbageCollector.PARALLEL
                            ? "Parallel lowers it while young collections cost more than full ones. To fix it, use -XX:-UseAdaptiveSizePolicy."
                            : "Enlarge the survivor spaces, or raise -XX:TargetSurvivorRatio.");
        }
    }

    private boolean isHabit(Seen seen) {
        return seen.count > 0 && seen.count >= HABIT * symptoms.young;
    }

    private String ofYoung(Seen seen) {
        return symptoms.young == 1
                ? "the one young collection seen"
                : count(seen.count) + " of the " + count(symptoms.young) + " young collections seen";
    }

    private void fullCollections() {
        List<Map.Entry<String, Long>> causes = symptoms.fullCollections().entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .toList();
        if (!causes.isEmpty()) {
            add(
                    Kind.FULL_COLLECTIONS,
                    symptoms.count(Kind.DEGENERATED) > 0 ? 0 : symptoms.unexplainedFullMillis,
                    causes.stream()
                            .map(cause -> cause.getKey() + " (" + cause.getValue() + ")")
                            .collect(Collectors.joining(", ", "Full collections, by cause: ", ".")),
                    causes.stream()
                            .map(cause -> remedy(Cause.of(cause.getKey())))
                            .distinct()
                            .collect(Collectors.joining(" ")));
        }
    }

    private String remedy(Cause cause) {
        return switch (cause) {
            case ALLOCATION, HUMONGOUS -> "Old ran out of room: 'tenure explain' on a recording says what fills it.";
            case METASPACE, METASPACE_LIMIT, CODE_CACHE ->
                "A larger heap would not prevent those for metaspace or code.";
            case SYSTEM_GC -> "Those for System.gc() are the program's own doing.";
            case PERIODIC -> "G1PeriodicGCInterval asked for some: turn -XX:+G1PeriodicGCInvokesConcurrent back on.";
            case TOOL -> "A tool asked for some: a heap dump, a histogram or jcmd GC.run.";
            case FORGOTTEN -> "A GC log has every cause; JDK 7 and older need -XX:+PrintGCCause for that.";
        };
    }

    /** It has no cause of its own to remove, so it comes after those that have. */
    private void overhead() {
        double share = symptoms.pauseMillis / subject.spanMillis();
        if (share > MUCH_PAUSED && subject.spanMillis() >= 1_000) {
            add(
                    Kind.GC_OVERHEAD,
                    0,
                    "The application was paused for " + percent(Math.min(1, share)) + " of the time.",
                    "A larger young generation makes pauses rarer. 'tenure tune' finds sizes from a recording.");
        }
    }

    /** Nothing where the source has no times. */
    private static String cost(Seen seen) {
        return seen.millis > 0 ? ", with " + millis(seen.millis) + " of pauses" : "";
    }

    private void add(Kind kind, double millis, String finding, String remedy) {
        found.add(new Harm(new Problem(kind, finding, remedy), millis));
    }
}
