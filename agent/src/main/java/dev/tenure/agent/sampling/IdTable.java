package dev.tenure.agent.sampling;

import java.util.Arrays;

/** Ids by 64-bit hash, in fixed memory. When it fills it forgets all, and what comes again gets a new id. */
final class IdTable {
    static final int ABSENT = -1;

    private final int maxSlots;
    private long[] hashes = new long[256];
    private int[] ids = new int[hashes.length];
    private int size;
    private int nextId;

    /** @param maxSlots a power of two; three quarters of them can be used */
    IdTable(int maxSlots) {
        this.maxSlots = maxSlots;
    }

    /** If the hash is absent, there is then room for it: so the heap cannot run out between a definition and its id. */
    int get(long hash) {
        int slot = slot(hash);
        if (hashes[slot] != 0) {
            return ids[slot];
        }
        if (size >= hashes.length / 4 * 3) {
            makeRoom();
        }
        return ABSENT;
    }

    /** Gives the next id to the hash that was last found absent. */
    int add(long hash) {
        put(hash, nextId);
        return nextId++;
    }

    static long mix(long value) {
        long mixed = (value ^ value >>> 32) * 0x9e3779b97f4a7c15L;
        return mixed ^ mixed >>> 29;
    }

    private void makeRoom() {
        long[] oldHashes = hashes;
        int[] oldIds = ids;
        if (oldHashes.length == maxSlots) {
            size = 0;
            Arrays.fill(hashes, 0);
            return;
        }
        int[] moreIds = new int[2 * oldHashes.length];
        hashes = new long[moreIds.length];
        ids = moreIds;
        size = 0;
        for (int i = 0; i < oldHashes.length; i++) {
            if (oldHashes[i] != 0) {
                put(oldHashes[i], oldIds[i]);
            }
        }
    }

    private void put(long hash, int id) {
        int slot = slot(hash);
        hashes[slot] = hash | 1;
        ids[slot] = id;
        size++;
    }

    /** The low bit is always set in a stored hash, so that 0 can mean an empty slot. */
    private int slot(long hash) {
        int slot = (int) (hash >>> 8) & hashes.length - 1;
        while (hashes[slot] != 0 && hashes[slot] != (hash | 1)) {
            slot = slot + 1 & hashes.length - 1;
        }
        return slot;
    }
}
