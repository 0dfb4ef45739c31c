package dev.tenure.demo.lab;

/**
 * Keeps arrays of the sizes given in megabytes, and says where each one landed.
 *
 * <p>Run with {@code -XX:+UseSerialGC -Xms20m -Xmx20m -Xmn10m}: eden has 8 MB, each survivor space 1 MB and old 10 MB.
 * Try {@code 7 7 1}, then {@code 8}, which its header makes too large for eden, then {@code 8 8}. Try {@code 4} with
 * {@code -XX:PretenureSizeThreshold=1m}.
 */
public final class LargeArrays {
    public static void main(String[] args) {
        Steps.begin();
        long young = Heap.youngCollections();
        long full = Heap.fullCollections();
        try {
            for (String megabytes : args.length == 0 ? new String[] {"7", "7", "1"} : args) {
                int bytes = Integer.parseInt(megabytes) * Heap.MB;
                long collections = Heap.collections();
                long old = Heap.old().getUsed();
                Steps.keepArray(bytes);
                String space = Heap.old().getUsed() - old >= bytes ? "in old" : "in eden";
                Report.say("landed", Heap.collections() == collections ? space : "after a collection");
            }
            Report.say("out of memory", false);
        } catch (OutOfMemoryError e) {
            Report.say("out of memory", true);
        }
        Report.say("young collections", Heap.youngCollections() - young);
        Report.say("full collections", Heap.fullCollections() - full);
        Steps.end();
    }
}
