package dev.tenure.analysis.jfr;

import dev.tenure.analysis.history.Change;
import dev.tenure.analysis.history.GcEvent.Failure;
import dev.tenure.analysis.history.Timing;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the events with one {@code gcId} say. Moments are nanoseconds since the epoch, and what is unknown is -1. */
final class JfrCollection {
    record Pause(String name, long endNanos, double millis) {
        long startNanos() {
            return endNanos - Math.round(millis * 1e6);
        }
    }

    record TimedPart(Timing.Part part, long endNanos, double millis) {}

    /** The readings of one space. */
    static final class Space {
        long before = -1;
        long after = -1;
        long capacityBefore = -1;
        long capacity = -1;

        /** A major cycle of ZGC has two of each, of which the first and the last count. */
        void read(boolean isBefore, long used, long size) {
            if (!isBefore) {
                after = used;
                capacity = size;
            } else if (before < 0) {
                before = used;
                capacityBefore = size;
            }
        }

        @Nullable
        Change change() {
            return before < 0 || after < 0 ? null : new Change(before, after, capacityBefore, capacity);
        }
    }

    /** Null until the event that ends the collection has come, which a cycle that was still running lacks. */
    @Nullable
    String collector;

    String cause = "";
    String g1Type = "";
    long endNanos;
    double millis;
    double pauseMillis;
    Failure failure = Failure.NONE;
    int threshold = -1;
    long copiedBytes = -1;
    long[] bytesByAge = {};
    Timing.@Nullable Cpu cpu;

    final Space heap = new Space();
    final Space eden = new Space();
    final Space survivor = new Space();
    final Space old = new Space();
    final Space metaspace = new Space();
    final List<Pause> pauses = new ArrayList<>(1);
    final List<TimedPart> parts = new ArrayList<>(0);
}
