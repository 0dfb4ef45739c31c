package dev.tenure.demo.lab;

/**
 * An object's header counts the young collections that it has survived, in four bits. When its age has reached the
 * tenuring threshold, the next collection moves it to old. The threshold drops when survivor space is over half full.
 *
 * <p>Run with {@code -XX:+UseSerialGC -Xms100m -Xmx100m -Xmn40m}, which gives survivor spaces of 4 MB. The argument is
 * the kilobytes to keep: try 500, 1900 and 2300.
 */
public final class Ageing {
    public static void main(String[] args) throws ReflectiveOperationException {
        Peek.address(args);
        Steps.begin();
        byte[] array = Steps.keepArray((args.length == 0 ? 500 : Integer.parseInt(args[0])) * Heap.KB);

        // Every young collection moves a young object. The last that moves this one has promoted it.
        int moves = 0;
        boolean stayed = false;
        while (!stayed && moves < 20) {
            long address = Peek.address(array);
            Steps.fillEden();
            stayed = Peek.address(array) == address;
            moves += stayed ? 0 : 1;
        }
        Steps.end();
        Report.say("promoted", stayed);
        Report.say("collections", moves);
    }
}
