package dev.tenure.demo.lab;

import java.util.Arrays;

/**
 * The string table is a hash table with chains. With few buckets the chains are long, and each {@code intern()} walks
 * one. From JDK 11 the table grows, but in the background and only after it has become slow.
 *
 * <p>Run with {@code -XX:StringTableSize=1009} and with {@code -XX:StringTableSize=200003}.
 */
public final class InternSpeed {
    public static void main(String[] args) {
        String[] words = new String[200_000];
        Arrays.setAll(words, i -> "word" + i);
        long start = Jvm.cpuNanos();
        for (String word : words) {
            word.intern();
        }
        Report.say("processor ms", (Jvm.cpuNanos() - start) / 1_000_000);
        Report.say("strings", words.length);
        Report.say("buckets", Jvm.flag("StringTableSize"));
    }
}
