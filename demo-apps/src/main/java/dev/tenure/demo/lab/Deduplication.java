package dev.tenure.demo.lab;

import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.Map;

/**
 * When a string has survived three collections, a background thread looks for an equal one and points both at one
 * array. The String objects stay apart, so {@code ==} gives the same answers as before.
 *
 * <p>Run with {@code -XX:+UseG1GC -XX:+UseStringDeduplication -Xms100m -Xmx100m -Xmn40m}.
 */
public final class Deduplication {
    private static final int DISTINCT = 2_000;

    public static void main(String[] args) throws Exception {
        String[] addresses = new String[10 * DISTINCT];
        Arrays.setAll(addresses, i -> "Flat " + i % DISTINCT + ", The Long Street");
        Report.say("arrays before", Peek.backingArrays(addresses));
        for (int i = 0; i < 5; i++) {
            Heap.fillEden();
        }
        int patience = Jvm.flag("UseStringDeduplication").equals("true") ? 200 : 5;
        while (patience-- > 0 && Peek.backingArrays(addresses) > 2 * DISTINCT) {
            Thread.sleep(50);
        }
        Report.say("arrays after", Peek.backingArrays(addresses));
        Map<String, String> objects = new IdentityHashMap<>();
        for (String address : addresses) {
            objects.put(address, address);
        }
        Report.say("String objects", objects.size());
    }
}
