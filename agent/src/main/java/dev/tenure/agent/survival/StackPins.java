package dev.tenure.agent.survival;

import java.lang.ref.Reference;
import java.util.Arrays;

/**
 * Holds objects in stack slots while something runs. A collector copies what the stacks hold before survivor space
 * can overflow. That matters for references: one that is promoted is strong in young collections, and would
 * keep alive, and promote, all that its dead object reaches.
 */
final class StackPins {
    private static final int PER_FRAME = 16;

    private StackPins() {}

    static void hold(Object[] objects, Runnable meanwhile) {
        hold(Arrays.copyOf(objects, (objects.length + PER_FRAME - 1) / PER_FRAME * PER_FRAME), 0, meanwhile);
    }

    private static void hold(Object[] all, int at, Runnable meanwhile) {
        if (at == all.length) {
            meanwhile.run();
            return;
        }
        Object a = all[at];
        Object b = all[at + 1];
        Object c = all[at + 2];
        Object d = all[at + 3];
        Object e = all[at + 4];
        Object f = all[at + 5];
        Object g = all[at + 6];
        Object h = all[at + 7];
        Object i = all[at + 8];
        Object j = all[at + 9];
        Object k = all[at + 10];
        Object l = all[at + 11];
        Object m = all[at + 12];
        Object n = all[at + 13];
        Object o = all[at + 14];
        Object p = all[at + 15];
        hold(all, at + PER_FRAME, meanwhile);
        // Used after the call, or the frame would not keep them.
        keep(a, b, c, d);
        keep(e, f, g, h);
        keep(i, j, k, l);
        keep(m, n, o, p);
    }

    @SuppressWarnings("ReachabilityFenceUsage") // a fence keeps a local in the frame; it guards no resource
    private static void keep(Object first, Object second, Object third, Object fourth) {
        Reference.reachabilityFence(first);
        Reference.reachabilityFence(second);
        Reference.reachabilityFence(third);
        Reference.reachabilityFence(fourth);
    }
}
