package dev.tenure.simulator.trace;

import java.util.BitSet;

/**
 * Sampled objects in columns, sorted by birth. The simulator never writes to them, so traces may share columns.
 *
 * @param births the clock just before the object's own bytes
 * @param deaths the clock from which a collection finds the object dead, or {@link Trace#NEVER}
 * @param sizes the bytes of the one object
 * @param weights the bytes that the sample stands for; more than its size means many such objects
 * @param sites the allocation site's number, from 0
 * @param primitiveArrays which samples are arrays without references
 * @param holderSizes the bytes of a large array that refers to the sample and dies with it; 0 if none is known.
 *     Empty if that is so for all
 */
public record Samples(
        long[] births,
        long[] deaths,
        long[] sizes,
        long[] weights,
        int[] sites,
        BitSet primitiveArrays,
        long[] holderSizes) {
    public Samples {
        int count = births.length;
        if (deaths.length != count || sizes.length != count || weights.length != count || sites.length != count) {
            throw new IllegalArgumentException("the columns differ in length");
        }
    }

    public long holderSize(int sample) {
        return holderSizes.length == 0 ? 0 : holderSizes[sample];
    }

    public int count() {
        return births.length;
    }
}
