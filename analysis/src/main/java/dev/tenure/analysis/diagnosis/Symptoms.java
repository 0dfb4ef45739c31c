package dev.tenure.analysis.diagnosis;

import dev.tenure.analysis.diagnosis.Problem.Kind;
import dev.tenure.analysis.history.Cause;
import dev.tenure.analysis.history.Change;
import dev.tenure.analysis.history.GcEvent;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Counts the events that point to each kind of problem, in one pass and in bounded memory. */
public final class Symptoms {
    /** At this threshold or below, only what dies almost at once stays out of old. */
    public static final int COLLAPSED = 2;

    /** G1 cannot fill its regions to the last byte, and needs some of them for young. */
    private static final double HEAP_FULL = 0.9;

    private static final double OLD_FULL = 0.95;
    private static final double NEXT_TO_NOTHING = 0.1;

    /** HotSpot has a few dozen causes. Only a damaged log has more. */
    private static final int MOST_CAUSES = 100;

    /** The events with one symptom. */
    static final class Seen {
        long count;
        long full;
        double millis;
        double longestMillis;

        /** The time of the other full collections that came straight after one of them. */
        double fullMillisAfter;
    }

    final Floors floors = new Floors();
    long young;
    long collections;
    double pauseMillis;
    boolean metaspaceAtLimit;

    /** Of the full collections for lack of room that no failure and no humongous allocation brought on. */
    double unexplainedFullMillis;

    /** ZGC's cycles that a waiting thread started, which a source without the waits themselves still shows. */
    long stalledCycles;

    @Nullable
    GcEvent lastFutile;

    private final Map<Kind, Seen> byKind = new EnumMap<>(Kind.class);
    private final Map<String, Long> fullByCause = new TreeMap<>();
    private boolean lastWasExplicitYoung;

    /** What went wrong in the last young collection, and so is to blame if a full one follows. */
    private @Nullable Kind lastTrouble;

    public void add(GcEvent event) {
        pauseMillis += event.pauseMillis();
        floors.add(event);
        if (event.timing().safepointMillis() > 0) {
            note(Kind.TIME_TO_SAFEPOINT, event, event.timing().safepointMillis());
        }
        if (event.kind() == GcEvent.Kind.STALL) {
            note(Kind.ALLOCATION_STALL, event);
        } else if (event.isDegenerated()) {
            note(Kind.DEGENERATED, event);
        } else if (event.kind().isCollection() || event.kind() == GcEvent.Kind.CYCLE || standsForCycle(event)) {
            addCollection(event);
        }
    }

    /** A log and JFR have no event for a whole cycle of Shenandoah, so its final mark carries the cause. */
    private static boolean standsForCycle(GcEvent event) {
        return event.kind() == GcEvent.Kind.REMARK && !event.cause().isEmpty();
    }

    private void addCollection(GcEvent event) {
        collections++;
        Cause cause = Cause.of(event.cause());
        boolean full = event.kind() == GcEvent.Kind.FULL;
        switch (cause) {
            case HUMONGOUS -> note(Kind.HUMONGOUS, event);
            case METASPACE, METASPACE_LIMIT -> note(Kind.METASPACE, event);
            case CODE_CACHE -> note(Kind.CODE_CACHE, event);
            // Parallel runs a young collection before the full one, for the same call.
            case SYSTEM_GC -> note(Kind.SYSTEM_GC, event).count -= full && lastWasExplicitYoung ? 1 : 0;
            default -> {}
        }
        lastWasExplicitYoung = cause == Cause.SYSTEM_GC && event.kind() == GcEvent.Kind.YOUNG;
        metaspaceAtLimit |= cause == Cause.METASPACE_LIMIT;
        stalledCycles += event.cause().equals("Allocation Stall") ? 1 : 0;
        switch (event.failure()) {
            case EVACUATION -> note(Kind.EVACUATION_FAILURE, event);
            case PROMOTION -> note(Kind.PROMOTION_FAILURE, event);
            case CONCURRENT_MODE -> note(Kind.CONCURRENT_MODE_FAILURE, event);
            case NONE -> {}
        }
        if (full) {
            addFull(event, cause);
        } else if (event.kind().isCollection()) {
            addYoung(event);
            lastTrouble = cause == Cause.HUMONGOUS
                    ? Kind.HUMONGOUS
                    : switch (event.failure()) {
                        case EVACUATION -> Kind.EVACUATION_FAILURE;
                        case PROMOTION -> Kind.PROMOTION_FAILURE;
                        // G1 runs a preventive collection when the heap is already short of room.
                        case CONCURRENT_MODE, NONE ->
                            event.cause().equals("G1 Preventive Collection") ? lastTrouble : null;
                    };
        }
    }

    private void addFull(GcEvent event, Cause cause) {
        String words = event.cause().isEmpty() ? "unknown" : event.cause();
        if (fullByCause.size() < MOST_CAUSES || fullByCause.containsKey(words)) {
            fullByCause.merge(words, 1L, Long::sum);
        }
        if (cause.isLackOfHeap()) {
            note(Kind.FULL_COLLECTIONS, event);
            if (cause != Cause.HUMONGOUS && event.failure() == GcEvent.Failure.NONE) {
                if (lastTrouble == null) {
                    unexplainedFullMillis += event.millis();
                } else {
                    of(lastTrouble).fullMillisAfter += event.millis();
                }
            }
            if (isFutile(event.spaces())) {
                note(Kind.HEAP_EXHAUSTED, event);
                lastFutile = event;
            }
        }
    }

    /** Whether old, or the heap, stayed full. */
    private static boolean isFutile(GcEvent.Spaces spaces) {
        Change old = spaces.old();
        Change heap = spaces.heap();
        if (old != null && old.capacity() > 0 && old.after() >= OLD_FULL * old.capacity()) {
            return true;
        }
        return heap != null
                && heap.capacity() > 0
                && heap.after() >= HEAP_FULL * heap.capacity()
                && -heap.growth() < NEXT_TO_NOTHING * heap.capacity();
    }

    private void addYoung(GcEvent event) {
        young++;
        if (event.rules().overflowed()) {
            note(Kind.SURVIVOR_OVERFLOW, event);
        }
        int threshold = event.tenuring().threshold();
        if (threshold >= 0
                && threshold <= COLLAPSED
                && threshold < event.tenuring().maxThreshold()) {
            note(Kind.COLLAPSED_THRESHOLD, event);
        }
    }

    private Seen note(Kind kind, GcEvent event) {
        return note(kind, event, event.kind() == GcEvent.Kind.STALL ? event.millis() : event.pauseMillis());
    }

    private Seen note(Kind kind, GcEvent event, double millis) {
        Seen seen = of(kind);
        seen.count++;
        seen.full += event.kind() == GcEvent.Kind.FULL ? 1 : 0;
        seen.millis += millis;
        seen.longestMillis = Math.max(seen.longestMillis, millis);
        return seen;
    }

    Seen of(Kind kind) {
        return byKind.computeIfAbsent(kind, absent -> new Seen());
    }

    public long count(Kind kind) {
        return of(kind).count;
    }

    /** What the heap held after each collection of old. */
    public List<Floor> floors() {
        return floors.all();
    }

    public long youngCollections() {
        return young;
    }

    /** By cause, which is "unknown" where it was not seen. */
    public Map<String, Long> fullCollections() {
        return new TreeMap<>(fullByCause);
    }
}
