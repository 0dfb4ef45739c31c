package dev.tenure.demo.lab;

import java.lang.ref.WeakReference;

/**
 * The collector does not know scopes, only slots. In the interpreter a slot holds its object until something
 * overwrites it. Compiled code knows where a variable is last used, and lets go there.
 *
 * <p>Run as it is, and with {@code -Xcomp}.
 */
public final class StaleSlot {
    private static WeakReference<byte[]> probe;

    static void inScope() {
        byte[] array = allocate();
        System.gc();
    }

    static void nulled() {
        byte[] array = allocate();
        array = null;
        System.gc();
    }

    static void outOfScope() {
        {
            byte[] array = allocate();
            array[0] = 1;
        }
        System.gc();
    }

    static void slotReused() {
        {
            byte[] array = allocate();
            array[0] = 1;
        }
        int other = 0;
        System.gc();
    }

    static void returned() {
        inScope();
        System.gc();
    }

    public static void main(String[] args) {
        // Code that is compiled before System is resolved falls back to the interpreter at its first call.
        System.gc();
        look("in scope", StaleSlot::inScope);
        look("nulled", StaleSlot::nulled);
        look("out of scope", StaleSlot::outOfScope);
        look("slot reused", StaleSlot::slotReused);
        look("returned", StaleSlot::returned);
    }

    private static void look(String name, Runnable variant) {
        variant.run();
        Report.say(name, probe.get() == null ? "freed" : "kept");
    }

    private static byte[] allocate() {
        byte[] array = new byte[6 << 20];
        probe = new WeakReference<>(array);
        return array;
    }
}
