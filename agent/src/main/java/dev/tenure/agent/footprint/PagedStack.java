package dev.tenure.agent.footprint;

import java.util.ArrayList;
import java.util.List;

/** A stack in small pages, for the reasons of {@link PagedArray}. It keeps its pages when it shrinks. */
final class PagedStack {
    private static final int PAGE_SLOTS = 1 << 10;

    private final List<Object[]> pages = new ArrayList<>();
    private int size;

    void push(Object object) {
        if (size == slots()) {
            pages.add(new Object[PAGE_SLOTS]);
        }
        pages.get(size / PAGE_SLOTS)[size % PAGE_SLOTS] = object;
        size++;
    }

    /** The slot is not cleared: the walk's set holds the object anyway. */
    Object pop() {
        size--;
        return pages.get(size / PAGE_SLOTS)[size % PAGE_SLOTS];
    }

    boolean isEmpty() {
        return size == 0;
    }

    long slots() {
        return (long) pages.size() * PAGE_SLOTS;
    }
}
