package dev.tenure.programs.share;

import jdk.jfr.Event;

/** Gives JFR megabytes of different stacks, as a large application does, and collects three times meanwhile. */
public final class ManyStacks {
    private static final class Leaf extends Event {}

    private ManyStacks() {}

    public static void main(String[] args) {
        for (int path = 0; path < 30_000; path++) {
            descend(path, 50);
            if (path % 10_000 == 0) {
                System.gc();
            }
        }
    }

    /** The path's bits choose the line of each call. */
    private static void descend(int path, int depth) {
        if (depth == 0) {
            new Leaf().commit();
        } else if (path % 2 == 0) {
            descend(path / 2, depth - 1);
        } else {
            descend((path - 1) / 2, depth - 1);
        }
    }
}
