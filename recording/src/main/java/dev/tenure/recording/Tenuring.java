package dev.tenure.recording;

import dev.tenure.recording.event.Collection;
import dev.tenure.recording.event.Start;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Follows the tenuring threshold through a JVM's collections, and says why one of them copied an object to old. */
public final class Tenuring {
    public enum Rule {
        AGE_THRESHOLD,
        DYNAMIC_THRESHOLD,
        SURVIVOR_OVERFLOW
    }

    /**
     * How one young collection promoted.
     *
     * @param threshold the one that it applied, or -1
     * @param survivorUsed afterwards; this and the capacity are 0 if unknown
     */
    public record Applied(int threshold, int maxThreshold, long survivorUsed, long survivorCapacity) {

        /** Where the threshold is unknown, a survivor space with room to spare rules out overflow. */
        public Rule rule(int age) {
            if (age >= maxThreshold) {
                return Rule.AGE_THRESHOLD;
            }
            boolean due = threshold >= 0
                    ? age >= threshold
                    : age > 0 && survivorCapacity > 0 && !isFull(survivorUsed, survivorCapacity);
            return due ? Rule.DYNAMIC_THRESHOLD : Rule.SURVIVOR_OVERFLOW;
        }
    }

    /** A survivor space this full has overflowed: the collector's copy buffers keep it from filling to the last byte. */
    public static final double FULL = 0.95;

    private final boolean g1;
    private final int maxThreshold;
    private int next;

    public Tenuring(Start start) {
        g1 = "true".equals(start.flag("UseG1GC"));
        maxThreshold = number(start, "MaxTenuringThreshold", 15);
        boolean adaptive =
                "true".equals(start.flag("UseParallelGC")) && "true".equals(start.flag("UseAdaptiveSizePolicy"));
        next = start.attached() ? -1 : adaptive ? number(start, "InitialTenuringThreshold", 7) : maxThreshold;
    }

    /** False where the capacity is unknown. */
    public static boolean isFull(long survivorBytes, long capacity) {
        return capacity > 0 && survivorBytes >= FULL * capacity;
    }

    private static int number(Start start, String flag, int otherwise) {
        String value = Objects.requireNonNullElse(start.flag(flag), "");
        return value.matches("\\d{1,9}") ? Integer.parseInt(value) : otherwise;
    }

    public int maxThreshold() {
        return maxThreshold;
    }

    /**
     * Takes each numbered collection in turn, or null for one that was lost, and returns the threshold that it applied,
     * or -1. G1's counter shows that threshold; the others' shows the one for the next collection.
     */
    public int advance(@Nullable Collection collection) {
        int counter = collection == null ? -1 : collection.threshold();
        int applied = g1 ? counter : next;
        next = counter < 0 && collection != null && collection.kind() == Collection.Kind.FULL ? next : counter;
        return applied;
    }
}
