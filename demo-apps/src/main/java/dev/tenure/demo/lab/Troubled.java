package dev.tenure.demo.lab;

import java.io.IOException;
import java.nio.ByteBuffer;

/**
 * Something for {@code tenure check} to find. It does each thing that its arguments name, and then waits: {@code
 * overflow}, {@code direct}, {@code gc}, or for comparison {@code healthy}.
 *
 * <p>Run with {@code -Xms100m -Xmx100m -Xmn40m}.
 */
public final class Troubled {
    public static void main(String[] args) throws IOException {
        for (String trouble : args) {
            if (trouble.equals("direct")) {
                Heap.sink = ByteBuffer.allocateDirect(4 * Heap.MB);
            } else if (trouble.equals("gc")) {
                System.gc();
            } else {
                churn(trouble.equals("overflow") ? 16_000 : 1);
            }
        }
        Report.waitForEnter();
    }

    /** Allocates 300 MB, of which the last kilobytes are alive at any time. */
    private static void churn(int liveKilobytes) {
        byte[][] window = new byte[liveKilobytes][];
        for (int i = 0; i < 300_000; i++) {
            window[i % window.length] = new byte[Heap.KB - Heap.HEADER];
        }
        Heap.sink = window;
    }
}
