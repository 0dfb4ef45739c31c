package dev.tenure.agent.footprint;

import org.jspecify.annotations.Nullable;

/**
 * An array in small pages. One large array needs contiguous room, which a heap with plenty free may lack, and under G1
 * it is humongous, which can start a collection.
 */
final class PagedArray {
    private static final int PAGE_BITS = 13;
    private static final int PAGE_SLOTS = 1 << PAGE_BITS;

    private final @Nullable Object[][] pages;
    private final int length;

    /** The length is a power of two. */
    PagedArray(int length) {
        this.length = length;
        pages = new Object[Math.max(1, length >> PAGE_BITS)][];
        for (int i = 0; i < pages.length; i++) {
            pages[i] = new Object[Math.min(length, PAGE_SLOTS)];
        }
    }

    int length() {
        return length;
    }

    @Nullable
    Object get(int index) {
        return pages[index >> PAGE_BITS][index & (PAGE_SLOTS - 1)];
    }

    void set(int index, Object value) {
        pages[index >> PAGE_BITS][index & (PAGE_SLOTS - 1)] = value;
    }
}
