package dev.tenure.analysis.diagnosis;

import dev.tenure.analysis.history.Change;
import dev.tenure.analysis.history.GcEvent;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the heap held after each collection of old, in the JVM's latest run. That is as near as a history gets to what is live. */
final class Floors {
    private static final int LEAST = 6;
    private static final int MOST = 2_048;

    /** Each third of the history must lie this share of the heap above the one before. */
    private static final double STEP = 0.03;

    /** Below this share of the heap, growth is as likely a start-up or a cache that is warming. */
    private static final double HALF_FULL = 0.5;

    record Rise(Floor from, Floor to, long heapBytes) {}

    private final List<Floor> floors = new ArrayList<>();

    /** A concurrent cycle frees old bit by bit, so its floor is the least that is seen until the next one ends. */
    private @Nullable Floor lowestInCycle;

    private boolean inCycle;
    private long lastNumber = -1;
    private long capacity = -1;

    void add(GcEvent event) {
        if (event.kind().isCollection()) {
            if (event.number() < lastNumber) {
                floors.clear();
                lowestInCycle = null;
                inCycle = false;
            }
            lastNumber = event.number();
        }
        if (event.kind() == GcEvent.Kind.REMARK) {
            keep(lowestInCycle);
            lowestInCycle = null;
            inCycle = true;
        }
        Change heap = event.spaces().heap();
        if (heap == null) {
            return;
        }
        capacity = heap.capacity() > 0 ? heap.capacity() : capacity;
        Floor now = new Floor(event.atMillis(), heap.after());
        if (event.kind() == GcEvent.Kind.FULL
                || (event.kind() == GcEvent.Kind.CYCLE && !event.name().startsWith("Minor"))) {
            keep(now);
            lowestInCycle = null;
            inCycle = false;
        } else if (inCycle && (lowestInCycle == null || now.bytes() < lowestInCycle.bytes())) {
            lowestInCycle = now;
        }
    }

    private void keep(@Nullable Floor floor) {
        if (floor == null) {
            return;
        }
        floors.add(floor);
        if (floors.size() == MOST) {
            // The older half is thinned, so a long history weighs its recent part most.
            for (int i = 0; i < MOST / 4; i++) {
                floors.remove(floors.get(i).bytes() < floors.get(i + 1).bytes() ? i + 1 : i);
            }
        }
    }

    List<Floor> all() {
        return List.copyOf(floors);
    }

    /** Null unless the floor rises through all three thirds, without slowing to less than half. */
    @Nullable
    Rise rise(long maxHeapBytes) {
        long heap = maxHeapBytes > 0 ? maxHeapBytes : capacity;
        if (floors.size() < LEAST || heap <= 0) {
            return null;
        }
        Floor first = lowest(0);
        Floor middle = lowest(1);
        Floor last = lowest(2);
        Floor end = floors.get(floors.size() - 1);
        long early = middle.bytes() - first.bytes();
        long late = last.bytes() - middle.bytes();
        // Collections come ever sooner as a heap fills, so the pace is by the clock where there is one.
        double earlyMillis = middle.atMillis() - first.atMillis();
        double lateMillis = last.atMillis() - middle.atMillis();
        double lateShare = earlyMillis > 0 && lateMillis > 0 ? lateMillis / earlyMillis : 1;
        boolean rises =
                Math.min(early, late) >= STEP * heap && late >= early * lateShare / 2 && end.bytes() > last.bytes();
        return rises && last.bytes() >= HALF_FULL * heap ? new Rise(first, last, heap) : null;
    }

    private Floor lowest(int third) {
        Floor lowest = floors.get(third * floors.size() / 3);
        for (Floor floor : floors.subList(third * floors.size() / 3, (third + 1) * floors.size() / 3)) {
            lowest = floor.bytes() < lowest.bytes() ? floor : lowest;
        }
        return lowest;
    }
}
