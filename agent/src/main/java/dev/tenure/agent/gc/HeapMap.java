package dev.tenure.agent.gc;

import dev.tenure.agent.Unavailable;
import dev.tenure.agent.jvm.PoolBeans;
import java.lang.management.MemoryPoolMXBean;
import java.util.Objects;
import jdk.internal.misc.Unsafe;

/**
 * Tells from an address whether an object is in the old generation, and whether G1 has freed a humongous one. The latter
 * cannot be learnt from a weak handle, which would stop G1 from freeing it early. Only the JVM's own tables are read,
 * never the heap, and nothing is written.
 */
public final class HeapMap {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    private static final boolean COMPRESSED = UNSAFE.arrayIndexScale(Object[].class) == Integer.BYTES;
    private static final long FIELD = UNSAFE.objectFieldOffset(Holder.class, "object");

    private static final int TRIALS = 3;

    private record Range(long start, long bytes) {
        boolean contains(long address) {
            return address >= start && address - start < bytes;
        }
    }

    private final long base;
    private final int shift;
    private final Range heap;
    private final Range old;

    // G1's table of regions; the address is 0 under other collectors.
    private long regions;
    private int regionShift;
    private long regionTag;
    private long regionBottom;
    private long regionTop;
    private int startsHumongous;
    private int oldMask;
    private int youngMask;

    private HeapMap(Collectors collectors, PoolBeans pools) throws NoSuchFieldException {
        VmStructs vm = new VmStructs(
                "CollectedHeap",
                "CompressedOops",
                "G1CollectedHeap",
                "G1HeapRegion",
                "HeapRegion",
                "MemRegion",
                "Universe");
        base = UNSAFE.getLong(vm.get("CompressedOops::_base", "CompressedOops::_narrow_oop._base"));
        shift = UNSAFE.getInt(vm.get("CompressedOops::_shift", "CompressedOops::_narrow_oop._shift"));
        long collectedHeap = UNSAFE.getLong(vm.get("Universe::_collectedHeap"));
        if (collectedHeap == 0) {
            throw new NoSuchFieldException("Universe::_collectedHeap");
        }
        long reserved = collectedHeap + vm.get("CollectedHeap::_reserved");
        heap = new Range(
                UNSAFE.getLong(reserved + vm.get("MemRegion::_start")),
                Long.BYTES * UNSAFE.getLong(reserved + vm.get("MemRegion::_word_size")));
        if (collectors.isG1()) {
            long table = collectedHeap
                    + vm.get("G1CollectedHeap::_hrm")
                    + vm.get("G1HeapRegionManager::_regions", "HeapRegionManager::_regions");
            regions = UNSAFE.getLong(table + vm.get("G1HeapRegionTable::_base"));
            regionShift = UNSAFE.getInt(table + vm.get("G1HeapRegionTable::_shift_by"));
            regionTag = vm.get("G1HeapRegion::_type", "HeapRegion::_type")
                    + vm.get("G1HeapRegionType::_tag", "HeapRegionType::_tag");
            startsHumongous =
                    (int) vm.get("G1HeapRegionType::StartsHumongousTag", "HeapRegionType::StartsHumongousTag");
            oldMask = (int) vm.get("G1HeapRegionType::OldMask", "HeapRegionType::OldMask");
            youngMask = (int) vm.get("G1HeapRegionType::YoungMask", "HeapRegionType::YoungMask");
            regionBottom = vm.get("G1HeapRegion::_bottom", "HeapRegion::_bottom");
            regionTop = vm.get("G1HeapRegion::_top", "HeapRegion::_top");
            old = new Range(0, 0);
        } else {
            MemoryPoolMXBean pool = Objects.requireNonNull(pools.named("Tenured", "Old"));
            long bytes = PoolBeans.read(pool).max();
            // Serial reserves young first, and Parallel old. A new object tells if a later JDK turns that round.
            Range upper = new Range(heap.start() + heap.bytes() - bytes, bytes);
            Range lower = new Range(heap.start(), bytes);
            boolean oldIsUpper = pool.getName().contains("Tenured") && !upper.contains(address(new Object()));
            old = oldIsUpper ? upper : lower;
        }
    }

    public static HeapMap read(Collectors collectors, PoolBeans pools) throws Unavailable {
        try {
            HeapMap map = new HeapMap(collectors, pools);
            // A collection may promote the first object before it is looked at, but hardly all of them.
            for (int trial = 0; trial < TRIALS; trial++) {
                if (map.isYoung(map.address(new Object()))) {
                    return map;
                }
            }
            throw new Unavailable("this JVM's heap is not laid out as its tables say");
        } catch (NoSuchFieldException | LinkageError e) {
            throw new Unavailable("this JVM does not describe its heap (" + e + ")");
        }
    }

    private boolean isYoung(long address) {
        return heap.contains(address) && !isOld(address) && (regions == 0 || (tag(address) & youngMask) != 0);
    }

    /** Where the object is now. Only a humongous one stays there. */
    public long address(Object object) {
        Holder holder = new Holder(object);
        return COMPRESSED
                ? base + (Integer.toUnsignedLong(UNSAFE.getIntVolatile(holder, FIELD)) << shift)
                : UNSAFE.getLongVolatile(holder, FIELD);
    }

    /** Whether this address is in the old generation. G1's humongous regions do not count. */
    public boolean isOld(long address) {
        return regions == 0 ? old.contains(address) : (tag(address) & oldMask) != 0;
    }

    /** Whether a humongous object starts in the region at this address. */
    public boolean startsHumongous(long address) {
        return regions != 0 && tag(address) == startsHumongous;
    }

    /** The type of G1's region at this address; 0 if it is free. */
    private int tag(long address) {
        // G1 keeps a region's descriptor for good, even when it gives the region's memory back.
        long region = heap.contains(address)
                ? UNSAFE.getLong(regions + Long.BYTES * ((address - heap.start()) >>> regionShift))
                : 0;
        return region == 0 ? 0 : UNSAFE.getIntVolatile(null, region + regionTag);
    }

    /** What G1's old regions hold, the humongous ones left out; -1 under other collectors. Only pauses change it. */
    long oldRegionBytes() {
        long bytes = 0;
        for (long index = 0; regions != 0 && index < heap.bytes() >>> regionShift; index++) {
            long region = UNSAFE.getLong(regions + Long.BYTES * index);
            if (region != 0 && (UNSAFE.getInt(region + regionTag) & oldMask) != 0) {
                bytes += UNSAFE.getLong(region + regionTop) - UNSAFE.getLong(region + regionBottom);
            }
        }
        return regions == 0 ? -1 : bytes;
    }

    private static final class Holder {
        @SuppressWarnings("UnusedVariable") // read as a number
        private final Object object;

        Holder(Object object) {
            this.object = object;
        }
    }
}
