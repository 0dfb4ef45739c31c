package dev.tenure.demo.leaks;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;

/**
 * A direct buffer is a small object on the heap that owns memory outside it, and gives that back only when it is
 * collected. Here each connection's buffer stays in a table after the connection has closed. The fix removes it.
 *
 * <p>Expect a direct-buffer leak, and a heap that hardly grows.
 */
public final class DirectBuffers {
    private static final Map<Integer, ByteBuffer> BY_CONNECTION = new HashMap<>();

    private DirectBuffers() {}

    public static void main(String[] args) throws Exception {
        Service service = new Service(args);
        service.serve(5_000, connection -> {
            BY_CONNECTION.put(connection, ByteBuffer.allocateDirect(8 * 1024));
            BY_CONNECTION.get(connection).putInt(connection);
            if (service.fixed) {
                BY_CONNECTION.remove(connection);
            }
        });
    }
}
