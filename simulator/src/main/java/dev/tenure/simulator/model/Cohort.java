package dev.tenure.simulator.model;

import dev.tenure.simulator.PauseCosts;
import dev.tenure.simulator.trace.Trace;
import java.util.Arrays;
import java.util.SplittableRandom;

/** The objects in one space, as parcels: each is a sample, or the part of one that went the same way. */
final class Cohort {
    /** A bit beside the age. */
    static final byte HELD = 64;

    private int count;
    private long totalBytes;
    private long[] bytes = new long[16];
    private long[] sizes = new long[16];
    private long[] deaths = new long[16];
    private int[] sites = new int[16];
    private byte[] ages = new byte[16];

    int count() {
        return count;
    }

    long bytes() {
        return totalBytes;
    }

    long bytes(int i) {
        return bytes[i];
    }

    /** The size of one of the parcel's objects. */
    long size(int i) {
        return sizes[i];
    }

    long death(int i) {
        return deaths[i];
    }

    int site(int i) {
        return sites[i];
    }

    int age(int i) {
        return ages[i] & ~HELD;
    }

    double work(int i) {
        return PauseCosts.work(bytes[i], (double) bytes[i] / sizes[i]);
    }

    /** The work of visiting a parcel's objects without moving them. */
    double scanWork(int i) {
        return PauseCosts.work(0, (double) bytes[i] / sizes[i]);
    }

    long liveBytes(long now) {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            sum += deaths[i] > now ? bytes[i] : 0;
        }
        return sum;
    }

    double work() {
        double sum = 0;
        for (int i = 0; i < count; i++) {
            sum += work(i);
        }
        return sum;
    }

    /** The bytes of a parcel's whole objects that fit in some room. */
    long fitting(int i, long room) {
        return bytes[i] <= room ? bytes[i] : Math.max(0, room) / sizes[i] * sizes[i];
    }

    void add(long parcelBytes, long size, long death, int site, int age) {
        if (parcelBytes <= 0) {
            return;
        }
        if (count == bytes.length) {
            int length = count + count / 2;
            bytes = Arrays.copyOf(bytes, length);
            sizes = Arrays.copyOf(sizes, length);
            deaths = Arrays.copyOf(deaths, length);
            sites = Arrays.copyOf(sites, length);
            ages = Arrays.copyOf(ages, length);
        }
        bytes[count] = parcelBytes;
        sizes[count] = Math.max(1, size);
        deaths[count] = death;
        sites[count] = site;
        ages[count++] = (byte) age;
        totalBytes += parcelBytes;
    }

    /** Adds some bytes of another cohort's parcel. */
    void add(Cohort from, int i, long parcelBytes) {
        add(parcelBytes, from.sizes[i], from.deaths[i], from.sites[i], from.ages[i]);
    }

    void addLive(Cohort from, long now) {
        for (int i = 0; i < from.count; i++) {
            if (from.deaths[i] > now) {
                add(from, i, from.bytes[i]);
            }
        }
    }

    void addAll(Cohort from) {
        addLive(from, Long.MIN_VALUE);
    }

    /** Adds bytes that no sample stands for and that are dead. */
    void addGarbage(long garbageBytes) {
        add(garbageBytes, 1, Long.MIN_VALUE + 1, Trace.UNKNOWN_SITE, 0);
    }

    void shuffle(SplittableRandom random) {
        for (int i = count - 1; i > 0; i--) {
            int j = random.nextInt(i + 1);
            swap(bytes, i, j);
            swap(sizes, i, j);
            swap(deaths, i, j);
            int site = sites[i];
            sites[i] = sites[j];
            sites[j] = site;
            byte age = ages[i];
            ages[i] = ages[j];
            ages[j] = age;
        }
    }

    void clear() {
        count = 0;
        totalBytes = 0;
    }

    private static void swap(long[] column, int i, int j) {
        long value = column[i];
        column[i] = column[j];
        column[j] = value;
    }

    /** Keeps a parcel alive in young collections, as a dead object in old does with what it refers to. */
    void hold(int i) {
        ages[i] |= HELD;
    }

    /** Lets go of what was dead at a clock, as marking has found that its holders are dead too. */
    void release(long clock) {
        for (int i = 0; i < count; i++) {
            if (deaths[i] <= clock) {
                ages[i] &= ~HELD;
            }
        }
    }

    /** Adds what a young collection takes for live. */
    void addLiveOrHeld(Cohort from, long now) {
        for (int i = 0; i < from.count; i++) {
            if (from.deaths[i] > now || from.isHeld(i)) {
                add(from, i, from.bytes[i]);
            }
        }
    }

    boolean isHeld(int i) {
        return (ages[i] & HELD) != 0;
    }

    /** Adds some bytes of another cohort's parcel, one collection older. */
    void addAged(Cohort from, int i, long parcelBytes) {
        add(
                parcelBytes,
                from.sizes[i],
                from.deaths[i],
                from.sites[i],
                from.ages[i] + (from.age(i) < AgeTable.MAX_AGE ? 1 : 0));
    }
}
