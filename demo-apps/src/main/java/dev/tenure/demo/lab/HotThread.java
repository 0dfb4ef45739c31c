package dev.tenure.demo.lab;

import java.io.IOException;

/**
 * One thread spins. The operating system knows which one uses the processor, and a thread dump knows what each is
 * doing. The dump's {@code nid} joins the two.
 *
 * <p>While it waits, find the thread's id with {@code top -H -p PID}, and look for it in {@code jstack PID}: in
 * hexadecimal on older JDKs, in decimal on newer ones.
 */
public final class HotThread {
    private static volatile long turns;

    public static void main(String[] args) throws IOException {
        Runnable spin = () -> {
            while (true) {
                turns++;
            }
        };
        Thread spinner = new Thread(spin, "spinner");
        spinner.setDaemon(true);
        spinner.start();
        Report.waitForEnter();
    }
}
