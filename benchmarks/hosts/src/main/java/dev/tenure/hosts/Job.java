package dev.tenure.hosts;

import java.io.IOException;
import java.util.Arrays;

/** Waits for a line, allocates 100 MB, prints a digest, and waits for another. It needs only {@code java.base}. */
public final class Job {
    private Job() {}

    public static void main(String[] args) throws IOException {
        System.out.println("ready");
        awaitLine();
        System.out.println("digest " + work());
        awaitLine();
    }

    private static long work() {
        byte[][] recent = new byte[100][];
        long digest = 0;
        for (int i = 0; i < 100_000; i++) {
            recent[i % recent.length] = new byte[984];
            Arrays.fill(recent[i % recent.length], (byte) i);
            digest = digest * 31 + recent[0][0];
        }
        return digest;
    }

    private static void awaitLine() throws IOException {
        int read;
        do {
            read = System.in.read();
        } while (read >= 0 && read != '\n');
    }
}
