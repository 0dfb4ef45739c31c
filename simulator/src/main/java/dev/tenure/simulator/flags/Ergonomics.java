package dev.tenure.simulator.flags;

import static dev.tenure.simulator.flags.Alignment.GB;
import static dev.tenure.simulator.flags.Alignment.KB;
import static dev.tenure.simulator.flags.Alignment.MB;
import static dev.tenure.simulator.flags.Alignment.clamp;
import static dev.tenure.simulator.flags.Alignment.down;
import static dev.tenure.simulator.flags.Alignment.up;
import static java.lang.Math.max;
import static java.lang.Math.min;

/** Sizes the heap as HotSpot does at start-up: first the whole, then the generations, then the spaces. */
final class Ergonomics {
    private static final long HEAP_ALIGNMENT = 2 * MB;
    private static final long SMALLEST_OLD = 5_452_592;
    private static final long CMS_YOUNG_PER_WORKER = 87_241_520;
    private static final long ARCHIVED_OBJECTS = 1100 * KB;
    private static final int REGIONS_WANTED = 2048;

    private final Flags flags;
    private final Collector collector;
    private final int jdk;
    private final int workers;
    private long minHeap;
    private long initialHeap;
    private long maxHeap;

    private Ergonomics(Flags flags, Collector collector, int jdk, int workers) {
        this.flags = flags;
        this.collector = collector;
        this.jdk = jdk;
        this.workers = workers;
    }

    static HeapSizes sizes(Flags flags, Collector collector, int jdk, long memory, int workers) {
        Ergonomics heap = new Ergonomics(flags, collector, jdk, workers);
        heap.sizeWhole(memory);
        return collector == Collector.G1 ? heap.regions() : heap.generations();
    }

    private void sizeWhole(long machineMemory) {
        boolean sizedByMemory = flags.isSet(Flag.MaxRAM)
                || flags.isSet(Flag.MaxRAMPercentage)
                || flags.isSet(Flag.MaxRAMFraction)
                || flags.isSet(Flag.MinRAMPercentage)
                || flags.isSet(Flag.InitialRAMPercentage);
        long memory = flags.isSet(Flag.MaxRAM)
                ? flags.get(Flag.MaxRAM)
                : sizedByMemory ? machineMemory : min(machineMemory, flags.get(Flag.MaxRAM));
        initialHeap = flags.get(Flag.InitialHeapSize);
        minHeap = flags.get(Flag.MinHeapSize);
        maxHeap = flags.get(Flag.MaxHeapSize);
        if (!flags.isSet(Flag.MaxHeapSize)) {
            double percent = flags.isSet(Flag.MaxRAMFraction) && !flags.isSet(Flag.MaxRAMPercentage)
                    ? 100.0 / flags.get(Flag.MaxRAMFraction)
                    : flags.decimal(Flag.MaxRAMPercentage);
            long ofSmallMachine = percentOf(memory, flags.decimal(Flag.MinRAMPercentage));
            maxHeap = ofSmallMachine < maxHeap ? ofSmallMachine : max(percentOf(memory, percent), maxHeap);
            if (!sizedByMemory || jdk < 17) {
                maxHeap = min(maxHeap, compressedPointerLimit());
            }
            maxHeap = max(maxHeap, max(initialHeap, minHeap));
        }
        long smallest = min(SMALLEST_OLD + flags.get(Flag.NewSize), maxHeap);
        if (initialHeap == 0) {
            long share = percentOf(memory, flags.decimal(Flag.InitialRAMPercentage));
            initialHeap = min(max(share, max(smallest, minHeap)), maxHeap);
        }
        if (minHeap == 0) {
            minHeap = min(smallest, initialHeap);
        }
    }

    private long compressedPointerLimit() {
        long largestRegion = (jdk == 21 ? 512 : 32) * MB;
        return 30 * GB - (collector == Collector.G1 ? largestRegion : HEAP_ALIGNMENT);
    }

    private void alignWhole(long unit) {
        minHeap = up(minHeap, unit);
        initialHeap = up(initialHeap, unit);
        maxHeap = up(maxHeap, unit);
    }

    private HeapSizes regions() {
        long asked = flags.get(Flag.G1HeapRegionSize);
        long wanted =
                max(MB, asked != 0 ? asked : (jdk >= 17 ? maxHeap : (initialHeap + maxHeap) / 2) / REGIONS_WANTED);
        long region = Long.highestOneBit(jdk >= 17 ? 2 * wanted - 1 : wanted);
        region = min(region, asked != 0 && jdk > 17 ? 512 * MB : 32 * MB);
        alignWhole(max(region, HEAP_ALIGNMENT));
        YoungBounds atStart = YoungBounds.of(flags, region, (int) (initialHeap / region));
        YoungBounds atMost = YoungBounds.of(flags, region, (int) (maxHeap / region));
        long young = atStart.min() * region;
        long maxYoung = atMost.max() * region;
        return new HeapSizes(
                minHeap,
                initialHeap,
                maxHeap,
                young,
                young,
                maxYoung,
                0,
                0,
                0,
                0,
                initialHeap - young,
                maxHeap,
                region);
    }

    private HeapSizes generations() {
        alignWhole(HEAP_ALIGNMENT);
        long unit = Alignment.ofSpaces(collector);
        long smallestYoung = 3 * unit;
        boolean youngGiven = flags.isSet(Flag.NewSize);
        long young = flags.get(Flag.NewSize);
        if (youngGiven && young >= initialHeap) {
            young = initialHeap - unit;
        }
        young = max(smallestYoung, down(min(young, maxHeap - unit), unit));
        long maxYoung = max(young, down(min(maxYoungWanted(unit), maxHeap - unit), unit));
        long smallestOld = jdk == 8 || jdk > 23 ? unit : down(SMALLEST_OLD, unit);
        if (young + smallestOld > maxHeap) {
            if (flags.isSet(Flag.MaxHeapSize)) {
                young = max(smallestYoung, down((long) (young * ((double) maxHeap / (young + smallestOld))), unit));
                maxYoung = flags.isSet(Flag.MaxNewSize) ? maxYoung : max(young, byRatio(maxHeap, unit));
            } else {
                maxHeap = up(young + smallestOld, HEAP_ALIGNMENT);
            }
        }
        long minYoung = smallestYoung;
        if (maxHeap == initialHeap) {
            maxYoung = youngGiven ? young : maxYoung;
            young = maxYoung;
            minYoung = maxHeap == minHeap ? maxYoung : minYoung;
        } else if (youngGiven) {
            minYoung = min(young, minHeap);
        } else {
            young = clamp(byRatio(initialHeap, unit), young, maxYoung);
        }
        // What old cannot take of the initial heap goes to young, whatever NewSize says.
        young = max(young, min(maxYoung, initialHeap - (maxHeap - maxYoung)));
        return spaces(minYoung, young, maxYoung, unit);
    }

    private long maxYoungWanted(long unit) {
        if (flags.isSet(Flag.MaxNewSize)) {
            return flags.get(Flag.MaxNewSize);
        }
        boolean cappedByWorkers = collector == Collector.CMS && !flags.isSet(Flag.NewRatio);
        return cappedByWorkers
                ? min(byRatio(maxHeap, unit), up(CMS_YOUNG_PER_WORKER * workers, 4 * KB))
                : byRatio(maxHeap, unit);
    }

    private HeapSizes spaces(long minYoung, long young, long maxYoung, long unit) {
        long parts = flags.get(Flag.SurvivorRatio) + 2;
        long fewestParts = parts;
        if (collector == Collector.PARALLEL) {
            fewestParts = parallelParts(Flag.MinSurvivorRatio);
            parts = parallelParts(Flag.InitialSurvivorRatio);
        }
        long survivor = max(unit, down(young / parts, unit));
        long maxSurvivor = max(unit, down(maxYoung / fewestParts, unit));
        long maxEden = maxYoung - 2 * (collector == Collector.PARALLEL ? survivor : maxSurvivor);
        long maxOld = max(maxHeap - maxYoung, unit);
        return new HeapSizes(
                minHeap,
                initialHeap,
                maxHeap,
                minYoung,
                young,
                maxYoung,
                young - 2 * survivor,
                maxEden,
                survivor,
                maxSurvivor,
                clamp(withArchive(max(unit, initialHeap - young), unit), unit, maxOld),
                maxOld,
                0);
    }

    /** From JDK 21, Parallel loads the objects of the JDK's class archive into old, and grows it if they do not fit. */
    private long withArchive(long old, long unit) {
        boolean grows = collector == Collector.PARALLEL && jdk >= 21 && old < ARCHIVED_OBJECTS;
        return grows ? old + up(ARCHIVED_OBJECTS, unit) : old;
    }

    /** Parallel has ratios of its own, of young to one survivor; SurvivorRatio counts only when it is given. */
    private long parallelParts(Flag own) {
        boolean inherits = flags.isSet(Flag.SurvivorRatio) && !flags.isSet(own);
        return max(3, inherits ? flags.get(Flag.SurvivorRatio) + 2 : flags.get(own));
    }

    private long byRatio(long heap, long unit) {
        return max(unit, down(heap / (flags.get(Flag.NewRatio) + 1), unit));
    }

    private static long percentOf(long memory, double percent) {
        return (long) (memory * percent / 100);
    }
}
