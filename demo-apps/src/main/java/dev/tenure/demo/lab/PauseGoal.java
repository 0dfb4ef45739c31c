package dev.tenure.demo.lab;

import java.util.LinkedList;
import java.util.List;

/**
 * G1 meets its pause goal by choosing how much to collect at a time. It cannot collect less than its smallest young
 * generation, and it cannot stop half way.
 *
 * <p>Run with {@code -XX:+UseG1GC -XX:MaxGCPauseMillis=5 -Xms256m -Xmx256m -verbose:gc}.
 */
public final class PauseGoal {
    public static void main(String[] args) {
        List<Object> growing = new LinkedList<>();
        while (growing.size() < 1_000_000) {
            growing.add(new Object());
        }
        Report.say("live objects", 2 * growing.size());
    }
}
