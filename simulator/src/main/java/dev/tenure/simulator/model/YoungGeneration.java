package dev.tenure.simulator.model;

import dev.tenure.simulator.PromotionRule;
import java.util.SplittableRandom;

/** Eden and the occupied survivor space, and the copying that every collector's young collection shares. */
final class YoungGeneration {
    /** Where a collection puts what leaves young. */
    interface Destination {
        /** Says, before anything is taken, how much will stay in survivor space. */
        default void reserve(long survivorBytes) {}

        /** Takes as many of these bytes of a parcel as there is room for, and returns how many that was. */
        long take(Cohort from, int i, long bytes, PromotionRule rule);
    }

    /** What one young collection did. {@code strandedBytes} found no room anywhere, and are still in eden. */
    record Scavenge(long survivedBytes, long promotedBytes, long strandedBytes, boolean overflowed, double work) {}

    final AgeTable ages = new AgeTable();

    /** The objects in eden that {@link Allocations} will not bring: large ones, and what a collection left. */
    final Cohort eden = new Cohort();

    final Cohort survivors = new Cohort();
    long edenUsed;

    private final Cohort live = new Cohort();
    private final Allocations allocations;
    private final SplittableRandom random;
    private final double nepotism;

    YoungGeneration(Allocations allocations, SplittableRandom random, double nepotism) {
        this.nepotism = nepotism;
        this.allocations = allocations;
        this.random = random;
    }

    long used() {
        return edenUsed + survivors.bytes();
    }

    /** Empties young, and returns what was live in it. The cohort is valid until the next call. */
    Cohort takeLive(long now) {
        return take(now, false);
    }

    /** G1 has freed the humongous arrays and old objects that were dead at a clock, so those hold nothing now. */
    void holdersFreed(long clock) {
        allocations.holdElementsAfter(clock);
        survivors.release(clock);
    }

    private Cohort take(long now, boolean withHeld) {
        live.clear();
        live.addLive(eden, now);
        allocations.takeSmall(now, withHeld, live);
        trimToEden();
        if (withHeld) {
            live.addLiveOrHeld(survivors, now);
        } else {
            live.addLive(survivors, now);
        }
        eden.clear();
        survivors.clear();
        ages.clear();
        edenUsed = 0;
        return live;
    }

    /** Weights are noisy: when nearly all of eden is live, they can add up to more than it holds. */
    private void trimToEden() {
        if (live.bytes() > edenUsed) {
            double share = (double) edenUsed / live.bytes();
            eden.clear();
            eden.addAll(live);
            live.clear();
            for (int i = 0; i < eden.count(); i++) {
                live.add(eden, i, (long) (eden.bytes(i) * share));
            }
        }
    }

    /** Copies what is live to survivor space, or to old if it has reached the threshold or does not fit. */
    Scavenge scavenge(long now, int threshold, int maxThreshold, long survivorCapacity, Destination old) {
        take(now, true);
        long staying = 0;
        for (int i = 0; i < live.count(); i++) {
            staying += live.age(i) < threshold ? live.bytes(i) : 0;
        }
        boolean overflowed = staying > survivorCapacity;
        old.reserve(Math.min(staying, survivorCapacity));
        if (overflowed) {
            // The collector follows references, so its order has nothing to do with age or birth.
            live.shuffle(random);
        }
        long promoted = 0;
        for (int i = 0; i < live.count(); i++) {
            int age = live.age(i);
            long leaving = live.bytes(i);
            PromotionRule rule = age >= maxThreshold ? PromotionRule.AGE_THRESHOLD : PromotionRule.DYNAMIC_THRESHOLD;
            if (age < threshold) {
                long kept = live.fitting(i, survivorCapacity - survivors.bytes());
                int nextAge = Math.min(age + 1, AgeTable.MAX_AGE);
                survivors.addAged(live, i, kept);
                ages.add(nextAge, kept);
                leaving -= kept;
                rule = PromotionRule.SURVIVOR_OVERFLOW;
            }
            if (leaving > 0) {
                long taken = old.take(live, i, leaving, rule);
                promoted += taken;
                eden.add(live, i, leaving - taken);
            }
        }
        edenUsed = eden.bytes();
        holdSome(nepotism
                * Nepotism.heldShare((double) survivors.bytes(), (double) (staying - survivors.bytes()), (double)
                        (live.bytes() - staying)));
        return new Scavenge(survivors.bytes(), promoted, eden.bytes(), overflowed, live.work());
    }

    private void holdSome(double chance) {
        for (int i = 0; i < survivors.count() && chance > 0; i++) {
            if (random.nextDouble() < chance) {
                survivors.hold(i);
            }
        }
    }
}
