package dev.tenure.demo.lab;

import java.util.ArrayList;
import java.util.List;

/**
 * Before it gives up, the JVM collects the whole heap, more than once. The OutOfMemoryError that follows is a Throwable
 * like any other: a program that lets go of its data can carry on.
 *
 * <p>Run with {@code -Xmx20m}.
 */
public final class HeapExhaustion {
    public static void main(String[] args) {
        long full = Heap.fullCollections();
        List<byte[]> list = new ArrayList<>();
        String error = "none";
        try {
            while (list.size() < 4_000) {
                list.add(new byte[64 * Heap.KB]);
            }
        } catch (Throwable caught) {
            error = caught.getMessage();
        }
        int kept = list.size();
        list.clear();
        Report.say("error", error);
        Report.say("kept KB", kept * 64);
        Report.say("full collections", Heap.fullCollections() - full);
        Heap.sink = new byte[Heap.MB];
        Report.say("allocated again", true);
    }
}
