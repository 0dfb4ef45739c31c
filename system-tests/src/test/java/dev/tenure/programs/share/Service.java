package dev.tenure.programs.share;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.TreeSet;

/** For each line of input, allocates 20 MB, less than an eden, that lives a while; "exit" ends it. */
public final class Service {
    public static final long BATCH_BYTES = 20L << 20;

    private static final Object[] KEPT = new Object[6_000];

    private Service() {}

    public static void main(String[] args) throws IOException {
        System.out.println(new TreeSet<>(System.getProperties().stringPropertyNames()));
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line = in.readLine(); line != null && !line.equals("exit"); line = in.readLine()) {
            batch();
            System.out.println("done " + line);
        }
        // Leaves an empty eden, so that no young collection comes after the agent's last reading.
        System.gc();
    }

    private static void batch() {
        for (int i = 0; i < BATCH_BYTES / 2_048; i++) {
            KEPT[i % KEPT.length] = new byte[2_048 - 16];
        }
    }
}
