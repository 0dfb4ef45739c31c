package dev.tenure.simulator.flags;

/** The least and the most regions that G1 gives the young generation. They follow the committed heap. */
public record YoungBounds(int min, int max) {
    public static YoungBounds of(Flags flags, long regionBytes, int heapRegions) {
        boolean minGiven = flags.isSet(Flag.NewSize);
        boolean maxGiven = flags.isSet(Flag.MaxNewSize);
        if (flags.isSet(Flag.NewRatio) && !minGiven && !maxGiven) {
            int length = (int) Math.max(1, heapRegions / (flags.get(Flag.NewRatio) + 1));
            return new YoungBounds(length, length);
        }
        long min =
                minGiven ? flags.get(Flag.NewSize) / regionBytes : heapRegions * flags.get(Flag.G1NewSizePercent) / 100;
        long max = maxGiven
                ? flags.get(Flag.MaxNewSize) / regionBytes
                : heapRegions * flags.get(Flag.G1MaxNewSizePercent) / 100;
        if (minGiven) {
            max = Math.max(min, max);
        }
        return new YoungBounds((int) Math.max(1, Math.min(min, max)), (int) Math.max(1, max));
    }

    /** With a fixed length, G1 does not size young by its pause goal. */
    public boolean isFixed() {
        return min == max;
    }
}
