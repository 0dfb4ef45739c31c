package dev.tenure.agent.sampling;

import java.util.Arrays;

/**
 * Decides how densely each kind of object is sampled. Samples are spent where they tell most, on kinds that survive,
 * and their number follows a budget and not the allocation rate. Every weight is worked out from the chance that
 * its sample had, so none of this biases an estimate; for that reason the races on these fields are harmless too.
 */
public final class Density {
    // What a sample is worth. A kind's interval goes with one over the root of its mean worth (Neyman's allocation).
    public static final float SURVIVED = 1;
    public static final float DIED_YOUNG = 1f / 64;
    static final float ELIMINATED = 1f / 16_384;

    private static final int KINDS = 4096;
    private static final float LEARNING_RATE = 1f / 16;

    // The default budget, in samples a second. A short run needs them at once; a long one collects enough anyway.
    private static final double FIRST_RATE = 3_500;
    private static final double LAST_RATE = 400;
    private static final double SAMPLES_TO_HALVE = 7_000;

    /** The least interval doubles with each so many young samples held, which bounds them in any size of eden. */
    private static final double HELD_TO_DOUBLE = 3_000;

    /** Each sample leaves its stack as garbage. The default budget keeps that to this share of what is allocated. */
    private static final double MOST_GARBAGE = 0.015;

    /** What the JVM allocates for each frame of a stack. */
    private static final int FRAME_BYTES = 20;

    private static final int SAMPLES_PER_ADJUSTMENT = 64;

    private final float[] worth = new float[KINDS];
    private final long densest;
    private final int fixedRate;
    private final OfferInterval offers;
    private volatile double interval;
    private volatile double floor;
    private long total;
    private long recent;
    private long recentFrames;
    private long recentWeight;
    private long recentSince = System.nanoTime();

    /** @param mayWiden whether the source can change the interval of its offers */
    public Density(long densest, int fixedRate, boolean mayWiden) {
        offers = new OfferInterval(densest, mayWiden);
        this.densest = densest;
        this.fixedRate = fixedRate;
        interval = (double) densest;
        Arrays.fill(worth, SURVIVED);
    }

    /** A kind is a type and a size class. Two that share a number only share their density. */
    static int kind(Class<?> type, long nominalBytes) {
        long sizeClass = Long.numberOfLeadingZeros(nominalBytes);
        return (int) IdTable.mix(type.getName().hashCode() + (sizeClass << 32)) & KINDS - 1;
    }

    /** The mean of the source's own intervals, from which the samples are then thinned. */
    long offered() {
        return offers.bytes();
    }

    /** The mean bytes between samples of this kind, to three bits, so that weights repeat and compress. */
    long interval(int kind) {
        long exact = (long) (Math.max(floor, interval) / Math.sqrt(worth[kind]));
        return Math.max(offered(), exact & -(Long.highestOneBit(exact) >> 2));
    }

    /** Whether so many young samples are held that even large arrays must be thinned. */
    boolean isCrowded() {
        return floor > 8 * densest;
    }

    public void learn(int kind, float sampleWorth) {
        worth[kind] += LEARNING_RATE * (sampleWorth - worth[kind]);
    }

    /** Takes each new sample, on the thread that calls {@link #pace}. */
    public void count(Birth birth) {
        total++;
        recent++;
        recentFrames += birth.stack().depth();
        recentWeight += birth.weight();
        offers.count(birth.size(), birth.weight());
    }

    /** Steers towards the budget. Called often, by one thread. */
    public void pace(int youngHeld) {
        floor = densest * Math.pow(2, youngHeld / HELD_TO_DOUBLE);
        long now = System.nanoTime();
        double rate = fixedRate > 0
                ? fixedRate
                : Math.max(LAST_RATE, FIRST_RATE / (1 + Math.pow(total / SAMPLES_TO_HALVE, 4)));
        double allowed = rate * (now - recentSince) / 1e9;
        if (Math.max((double) recent, allowed) >= SAMPLES_PER_ADJUSTMENT) {
            double excess = Math.min(16, Math.max(0.25, Math.max(recent / allowed, garbageExcess())));
            interval = Math.min(0x1p32, Math.max((double) densest, interval * Math.sqrt(excess)));
            offers.adjust(Math.max(floor, interval));
            recent = 0;
            recentFrames = 0;
            recentWeight = 0;
            recentSince = now;
        }
    }

    /** A rate or an interval that the user chose is kept, whatever it costs. */
    private double garbageExcess() {
        boolean chosen = fixedRate > 0 || densest != OfferInterval.USUAL;
        return chosen || recentWeight == 0 ? 0 : FRAME_BYTES * recentFrames / (MOST_GARBAGE * recentWeight);
    }
}
