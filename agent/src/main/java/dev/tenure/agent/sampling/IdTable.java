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

    int get(long hash) {
        int slot = slot(hash);
        return hashes[slot] == 0 ? ABSENT : ids[slot];
    }

    /** Gives an absent hash the next id. */
    int add(long hash) {
        if (size >= hashes.length / 4 * 3) {
            makeRoom();
        }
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
        size = 0;
        if (oldHashes.length == maxSlots) {
            Arrays.fill(hashes, 0);
            return;
        }
        hashes = new long[2 * oldHashes.length];
        ids = new int[hashes.length];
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
