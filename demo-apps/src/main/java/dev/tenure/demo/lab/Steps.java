package dev.tenure.demo.lab;

import java.lang.management.MemoryUsage;
import java.util.ArrayList;
import java.util.List;

/** Allocates as a lesson tells it to, and prints each step, so that a simulator can take the same ones. */
final class Steps {
    private static final List<Object> KEPT = new ArrayList<>();

    private Steps() {}

    /** Moves what the JVM's start-up left alive into old, so that the young generation holds only the lesson. */
    static void begin() {
        Report.say("collector", Heap.collector());
        spaces("launch");
        System.gc();
        Report.say("collections before", Heap.collections());
        spaces("start");
    }

    static byte[] keepArray(int length) {
        Report.say("step", "keep-array " + (Heap.HEADER + length));
        byte[] array = new byte[length];
        KEPT.add(array);
        return array;
    }

    static void keepPieces(int bytes) {
        Report.say("step", "keep-pieces " + bytes);
        KEPT.add(Heap.pieces(bytes, Heap.KB));
    }

    static void dropArray(boolean ofReferences, int bytes) {
        Report.say("step", (ofReferences ? "drop-references " : "drop-array ") + (Heap.HEADER + bytes));
        Heap.sink = ofReferences ? new Object[bytes / 4] : new byte[bytes];
        Heap.sink = null;
    }

    static void fillEden() {
        Report.say("step", "fill-eden");
        Heap.fillEden();
        spaces("now");
    }

    static void systemGc() {
        Report.say("step", "system-gc");
        System.gc();
    }

    static void end() {
        spaces("end");
    }

    private static void spaces(String when) {
        Report.say(when, "eden " + kb(Heap.eden()) + ", survivor " + kb(Heap.survivor()) + ", old " + kb(Heap.old()));
    }

    private static String kb(MemoryUsage space) {
        return space.getUsed() / Heap.KB + " of " + space.getCommitted() / Heap.KB + " KB";
    }
}
