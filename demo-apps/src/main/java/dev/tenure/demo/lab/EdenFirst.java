package dev.tenure.demo.lab;

/**
 * A new object is put in eden. When eden is full, what is alive is copied to the empty survivor space. At the next
 * collection it is copied to the other one, and then back.
 *
 * <p>Run with {@code -XX:+UseSerialGC -Xms100m -Xmx100m -Xmn40m}.
 */
public final class EdenFirst {
    public static void main(String[] args) throws ReflectiveOperationException {
        Peek.address(args);
        Steps.begin();
        long eden = Heap.eden().getUsed();
        byte[] array = Steps.keepArray(1536 * Heap.KB);
        Report.say("eden grew by KB", (Heap.eden().getUsed() - eden) / Heap.KB);
        for (int i = 0; i < 3; i++) {
            Steps.fillEden();
            Report.say("survivor KB", Heap.survivor().getUsed() / Heap.KB);
            Report.say("address", Peek.address(array));
        }
        Steps.end();
    }
}
