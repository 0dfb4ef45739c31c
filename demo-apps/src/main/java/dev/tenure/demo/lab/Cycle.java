package dev.tenure.demo.lab;

import java.lang.ref.WeakReference;

/**
 * Two objects that refer to each other have a reference count of one for ever. HotSpot counts nothing: it traces from
 * the roots, and never comes to them.
 */
public final class Cycle {
    private Cycle other;

    static WeakReference<Cycle> linkTwo() {
        Cycle a = new Cycle();
        Cycle b = new Cycle();
        a.other = b;
        b.other = a;
        return new WeakReference<>(a);
    }

    public static void main(String[] args) {
        WeakReference<Cycle> probe = linkTwo();
        System.gc();
        Report.say("cycle", probe.get() == null ? "freed" : "kept");
    }
}
