package dev.tenure.demo.lab;

import java.util.ArrayList;
import java.util.List;

/**
 * Classes live in metaspace, outside the heap, and only a collection of the whole heap can show that one is unused.
 * So metaspace causes full collections, however empty old is. If the classes are still in use, it runs out.
 *
 * <p>Run with {@code -XX:+UseSerialGC -XX:MaxMetaspaceSize=24m}, with no argument and with {@code keep}.
 */
public final class ManyClasses {
    private static final List<Class<?>> KEPT = new ArrayList<>();

    public static void main(String[] args) {
        // With metaspace full, no class could be loaded to print the result.
        Report.say("collector", Heap.collector());
        String error = "none";
        int classes = 0;
        try {
            for (; classes < 15_000; classes++) {
                Class<?> generated = OneClassLoader.newClass();
                if (args.length > 0) {
                    KEPT.add(generated);
                }
            }
        } catch (OutOfMemoryError e) {
            KEPT.clear();
            error = e.getMessage();
        }
        Report.say("classes", classes);
        Report.say("error", error);
        Report.say("full collections", Heap.fullCollections());
        Report.say(
                "old peak percent",
                100 * Heap.oldPool().getPeakUsage().getUsed() / Heap.old().getMax());
    }
}
