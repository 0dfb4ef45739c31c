package dev.tenure.analysis.history;

/** The bytes in a space before and after a collection. A capacity that the source does not give is -1. */
public record Change(long before, long after, long capacityBefore, long capacity) {
    public long growth() {
        return after - before;
    }

    public Change plus(Change other) {
        return new Change(before + other.before, after + other.after, -1, sum(capacity, other.capacity));
    }

    public Change minus(Change other) {
        long rest = capacity < 0 || other.capacity < 0 ? -1 : capacity - other.capacity;
        return new Change(Math.max(0, before - other.before), Math.max(0, after - other.after), -1, rest);
    }

    public Change times(long unit) {
        return new Change(before * unit, after * unit, -1, capacity < 0 ? -1 : capacity * unit);
    }

    private static long sum(long a, long b) {
        return a < 0 || b < 0 ? -1 : a + b;
    }
}
