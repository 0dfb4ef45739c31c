package dev.tenure.simulator.flags;

/**
 * The sizes, in bytes, that HotSpot's rules give for some flags. A survivor size is that of one of the two spaces.
 *
 * <p>G1 has no fixed spaces. Its young sizes are the bounds within which it chooses, its eden and survivor sizes are 0,
 * and old may take the whole heap. The other collectors have no regions.
 *
 * @param maxSurvivor under Parallel, the limit of adaptive sizing
 * @param maxEden eden in the largest young generation; under Parallel, beside survivors of the initial size
 */
public record HeapSizes(
        long minHeap,
        long initialHeap,
        long maxHeap,
        long minYoung,
        long initialYoung,
        long maxYoung,
        long initialEden,
        long maxEden,
        long initialSurvivor,
        long maxSurvivor,
        long initialOld,
        long maxOld,
        long regionBytes) {}
