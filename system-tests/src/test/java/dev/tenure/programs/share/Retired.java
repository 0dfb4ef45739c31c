package dev.tenure.programs.share;

import java.io.IOException;
import java.nio.file.Path;
import jdk.jfr.Recording;

/** For each file that it is given, it allocates 2 GB unrecorded, and then records a little more with JFR. */
public final class Retired {
    public static final long RECORDED_BYTES = 200_000L * 1_016;

    static volatile Object sink;

    private Retired() {}

    public static void main(String[] args) throws IOException {
        for (String file : args) {
            allocate(2_000_000);
            record(Path.of(file));
        }
    }

    private static void record(Path file) throws IOException {
        try (Recording recording = new Recording()) {
            recording
                    .enable("jdk.ObjectAllocationSample")
                    .with("throttle", "off")
                    .withStackTrace();
            recording.start();
            allocate(200_000);
            recording.dump(file);
        }
    }

    private static void allocate(int arrays) {
        for (int i = 0; i < arrays; i++) {
            sink = new byte[1_000];
        }
    }
}
