package dev.tenure.simulator.model;

import static dev.tenure.simulator.flags.Alignment.units;

import dev.tenure.simulator.flags.HeapSizes;
import java.util.Arrays;

/**
 * An old generation that is swept and not compacted. It is mapped in blocks: small objects fill any hole, but a large
 * one needs empty blocks side by side, and may find none although enough bytes are free.
 */
final class FreeListOld extends OldGeneration {
    private static final int MOST_BLOCKS = 4096;

    private final long blockBytes;
    private final Cohort[] blocks;
    private int firstWithRoom;
    private boolean fragmented;

    FreeListOld(HeapSizes sizes) {
        super(sizes);
        blockBytes = Math.max(CollectorModel.LARGE_BYTES, units(maxCapacity, MOST_BLOCKS));
        blocks = new Cohort[(int) units(maxCapacity, blockBytes)];
        Arrays.setAll(blocks, i -> new Cohort());
    }

    /** Whether an object has been refused since the last compaction for want of a large enough hole. */
    boolean isFragmented() {
        return fragmented;
    }

    @Override
    long take(Cohort from, int i, long bytes, long room) {
        int start = from.size(i) < blockBytes ? firstWithRoom : hole(bytes);
        if (start < 0) {
            fragmented |= bytes <= room;
            return 0;
        }
        long taken = super.take(from, i, bytes, room);
        fill(start, from, i, taken);
        return taken;
    }

    @Override
    Garbage sweep(long clock) {
        for (int i = 0; i < blocks.length; i++) {
            if (blocks[i].liveBytes(clock) < blocks[i].bytes()) {
                Cohort live = new Cohort();
                live.addLive(blocks[i], clock);
                blocks[i] = live;
            }
        }
        firstWithRoom = 0;
        return super.sweep(clock);
    }

    @Override
    Garbage compact(long clock) {
        Garbage garbage = sweep(clock);
        Cohort live = new Cohort();
        for (Cohort block : blocks) {
            live.addAll(block);
            block.clear();
        }
        for (int i = 0; i < live.count(); i++) {
            fill(firstWithRoom, live, i, live.bytes(i));
        }
        fragmented = false;
        return garbage;
    }

    /** The work of marking what is live. */
    double scanWork(long now) {
        double work = 0;
        for (Cohort block : blocks) {
            for (int i = 0; i < block.count(); i++) {
                work += block.death(i) > now ? block.scanWork(i) : 0;
            }
        }
        return work;
    }

    private void fill(int start, Cohort from, int i, long bytes) {
        long left = bytes;
        for (int block = start; left > 0 && block < blocks.length; block++) {
            long part = Math.min(left, blockBytes - blocks[block].bytes());
            blocks[block].add(from, i, part);
            left -= part;
        }
        while (firstWithRoom < blocks.length && blocks[firstWithRoom].bytes() == blockBytes) {
            firstWithRoom++;
        }
    }

    /** The first of enough empty blocks in a row, or -1. */
    private int hole(long bytes) {
        int run = 0;
        for (int block = firstWithRoom; block < blocks.length; block++) {
            run = blocks[block].bytes() == 0 ? run + 1 : 0;
            if (run * blockBytes >= bytes) {
                return block - run + 1;
            }
        }
        return -1;
    }
}
