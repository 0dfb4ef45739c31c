package dev.tenure.demo.lab;

import java.io.IOException;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/**
 * The operating system cannot write into an array that the collector may move. So a read into a heap buffer goes
 * through a hidden direct buffer, and a direct buffer saves one copy. To make one takes a call of malloc and a cleaner.
 *
 * <p>Each time is the best of many short rounds, which a busy machine disturbs least.
 */
public final class DirectSpeed {
    private static final int CHUNK = 128 * 1024;

    public static void main(String[] args) throws IOException {
        Path path = Files.createTempFile("direct-speed", null);
        Files.write(path, new byte[32 * CHUNK]);
        ByteBuffer[] buffers = {ByteBuffer.allocate(CHUNK), ByteBuffer.allocateDirect(CHUNK)};
        long[] read = {Long.MAX_VALUE, Long.MAX_VALUE};
        long[] allocate = {Long.MAX_VALUE, Long.MAX_VALUE};
        try (FileChannel file = FileChannel.open(path, StandardOpenOption.DELETE_ON_CLOSE)) {
            for (int round = 0; round < 200; round++) {
                int kind = round % 2;
                read[kind] = Math.min(read[kind], read(file, buffers[kind]));
                allocate[kind] = Math.min(allocate[kind], allocate(buffers[kind].isDirect()));
            }
        }
        Report.say("heap read ns", read[0]);
        Report.say("direct read ns", read[1]);
        Report.say("heap allocation ns", allocate[0]);
        Report.say("direct allocation ns", allocate[1]);
    }

    private static long read(FileChannel file, ByteBuffer buffer) throws IOException {
        long start = System.nanoTime();
        for (long position = 0; position < 32 * CHUNK; position += CHUNK) {
            ((Buffer) buffer).clear();
            file.read(buffer, position);
        }
        return System.nanoTime() - start;
    }

    private static long allocate(boolean direct) {
        long start = System.nanoTime();
        for (int i = 0; i < 200; i++) {
            Heap.sink = direct ? ByteBuffer.allocateDirect(1024) : ByteBuffer.allocate(1024);
        }
        return (System.nanoTime() - start) / 200;
    }
}
