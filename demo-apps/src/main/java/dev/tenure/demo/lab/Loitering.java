package dev.tenure.demo.lab;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;

/**
 * To the program, an element above a stack's top is gone. To the collector it is a reference like any other, until the
 * program overwrites it. {@code ArrayList} does so.
 */
public final class Loitering {
    private static final Object[] ELEMENTS = new Object[16];
    private static final List<Object> LIST = new ArrayList<>();
    private static int size;
    private static WeakReference<Object> probe;

    static Object pop() {
        return ELEMENTS[--size];
    }

    static Object popAndNull() {
        Object top = ELEMENTS[--size];
        ELEMENTS[size] = null;
        return top;
    }

    public static void main(String[] args) {
        ELEMENTS[size++] = element();
        pop();
        look("popped");

        ELEMENTS[size++] = element();
        popAndNull();
        look("popped and nulled");

        LIST.add(element());
        LIST.remove(0);
        look("removed from a list");
    }

    private static Object element() {
        Object element = new Object();
        probe = new WeakReference<>(element);
        return element;
    }

    private static void look(String when) {
        System.gc();
        Report.say(when, probe.get() == null ? "freed" : "kept");
    }
}
