package dev.tenure.demo.leaks;

/**
 * A day of a server's life in a few seconds. It serves requests at an even pace, and now and then asks for the full
 * collection that a real server would get to by itself: only such a collection tells a leak from garbage.
 */
final class Service {
    private static final int COLLECTIONS = 10;
    private static final int BATCHES_PER_COLLECTION = 10;
    private static final int REPLIES_PER_BATCH = 1_000;

    interface Handler {
        void serve(int request) throws Exception;
    }

    /** The short-lived garbage that any server makes. */
    static volatile byte[] reply = new byte[0];

    final boolean fixed;
    private final long millis;

    Service(String[] args) {
        boolean fix = false;
        double seconds = 5;
        for (String arg : args) {
            if (arg.equals("fixed")) {
                fix = true;
            } else if (arg.matches("\\d{1,6}(\\.\\d+)?")) {
                seconds = Double.parseDouble(arg);
            } else {
                System.err.println("Unknown argument " + arg + ". Give 'fixed', a number of seconds, or both.");
                System.exit(2);
            }
        }
        fixed = fix;
        millis = (long) (seconds * 1000);
    }

    void serve(int requests, Handler handler) throws Exception {
        int batches = COLLECTIONS * BATCHES_PER_COLLECTION;
        int served = 0;
        for (int batch = 1; batch <= batches; batch++) {
            for (; served < (long) requests * batch / batches; served++) {
                handler.serve(served);
            }
            for (int i = 0; i < REPLIES_PER_BATCH; i++) {
                reply = new byte[2048];
            }
            Thread.sleep(millis / batches);
            if (batch % BATCHES_PER_COLLECTION == 0) {
                System.gc();
            }
        }
        Runtime runtime = Runtime.getRuntime();
        long megabytes = (runtime.totalMemory() - runtime.freeMemory()) >> 20;
        System.out.println("Served " + served + " requests; " + megabytes + " MB of heap are still in use.");
    }
}
