package dev.tenure.demo.lab;

import java.util.concurrent.atomic.AtomicInteger;

/**
 * Two threads take two locks in opposite order. The JVM knows who holds each monitor and who waits for it, so a thread
 * dump can find the cycle.
 *
 * <p>While it waits, run {@code jstack PID} or {@code tenure threads PID}.
 */
public final class Deadlock {
    private static final AtomicInteger HOLDERS = new AtomicInteger();

    public static void main(String[] args) throws Exception {
        Object fork = new Object();
        Object knife = new Object();
        Thread left = dine("left-handed", fork, knife);
        Thread right = dine("right-handed", knife, fork);
        while (HOLDERS.get() < 2
                || left.getState() != Thread.State.BLOCKED
                || right.getState() != Thread.State.BLOCKED) {
            Thread.sleep(5);
        }
        Report.waitForEnter();
    }

    private static Thread dine(String name, Object first, Object second) {
        Runnable meal = () -> {
            synchronized (first) {
                HOLDERS.incrementAndGet();
                while (HOLDERS.get() < 2) {
                    Thread.yield();
                }
                synchronized (second) {
                    Report.say(name, "eats");
                }
            }
        };
        Thread thread = new Thread(meal, name);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }
}
