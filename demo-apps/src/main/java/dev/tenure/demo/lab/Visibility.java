package dev.tenure.demo.lab;

/**
 * Without {@code volatile}, the compiler may read a field once and loop on the copy for ever. With it, every read sees
 * the last write. It does not make {@code count++} one step, though.
 *
 * <p>Run with {@code -Xbatch}. Then with {@code -Xint}, which hides the fault.
 */
public final class Visibility {
    private static boolean plainStop;
    private static volatile boolean volatileStop;
    private static volatile int count;

    public static void main(String[] args) throws InterruptedException {
        Runnable increments = () -> {
            for (int i = 0; i < 1_000_000; i++) {
                count++;
            }
        };
        Thread other = start(increments);
        increments.run();
        other.join();
        Report.say("increments of 2000000", count);

        Thread careful = start(() -> {
            while (!volatileStop) {}
        });
        Thread careless = start(() -> {
            while (!plainStop) {}
        });
        Thread.sleep(150);
        volatileStop = true;
        plainStop = true;
        careful.join(20_000);
        careless.join(100);
        Report.say("volatile loop", careful.isAlive() ? "hung" : "ended");
        Report.say("plain loop", careless.isAlive() ? "hung" : "ended");
    }

    private static Thread start(Runnable task) {
        Thread thread = new Thread(task);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }
}
