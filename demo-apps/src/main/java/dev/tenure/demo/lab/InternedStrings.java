package dev.tenure.demo.lab;

import java.util.ArrayList;
import java.util.List;

/**
 * The string table is native memory, but it only points at strings on the heap, and weakly. Interned strings that
 * nobody uses are collected. Those that are kept fill the heap, and no other space.
 *
 * <p>Run with {@code -XX:+UseSerialGC -Xmx10m}.
 */
public final class InternedStrings {
    private static final String PADDING = new String(new char[500]).replace('\0', '.');

    public static void main(String[] args) {
        intern("dropped", false);
        intern("kept", true);
    }

    private static void intern(String name, boolean keep) {
        List<String> kept = new ArrayList<>();
        String error = "none";
        int count = 0;
        try {
            for (; count < 60_000; count++) {
                String interned = (count + name + PADDING).intern();
                if (keep) {
                    kept.add(interned);
                }
            }
        } catch (OutOfMemoryError e) {
            kept.clear();
            error = e.getMessage();
        }
        Report.say(name, count);
        Report.say(name + " error", error);
    }
}
