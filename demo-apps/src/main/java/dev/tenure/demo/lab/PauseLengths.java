package dev.tenure.demo.lab;

import java.util.Arrays;

/**
 * A pause lasts as long as it takes to visit what is alive in the space collected. Here eden holds only garbage, and
 * old a million objects. Other programs give any other ratio.
 *
 * <p>Run with {@code -XX:+UseSerialGC -Xms256m -Xmx256m -Xmn16m -verbose:gc}, and compare the pauses.
 */
public final class PauseLengths {
    public static void main(String[] args) {
        Object[] live = new Object[1_000_000];
        Arrays.setAll(live, i -> new Object());
        for (int i = 0; i < 3; i++) {
            System.gc();
        }
        for (int i = 0; i < 20; i++) {
            Heap.fillEden();
        }
        Report.say("live objects", live.length);
    }
}
