package dev.tenure.demo.lab;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * A direct buffer's bytes lie outside the heap, under a limit of their own. They are freed when the small object that
 * owns them is collected. At the limit the JDK calls {@code System.gc()} to bring that about.
 *
 * <p>Run with {@code -Xmx64m}. Then with the argument {@code drop}, with and without {@code -XX:+DisableExplicitGC}.
 */
public final class DirectMemory {
    public static void main(String[] args) {
        List<ByteBuffer> kept = new ArrayList<>();
        String error = "none";
        int buffers = 0;
        try {
            for (; buffers < 12; buffers++) {
                kept.add(ByteBuffer.allocateDirect(10 << 20));
                if (args.length > 0) {
                    kept.clear();
                }
            }
        } catch (OutOfMemoryError e) {
            error = e.getMessage();
        }
        Report.say("buffers", buffers);
        Report.say("error", error);
    }
}
