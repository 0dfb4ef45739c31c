package dev.tenure.programs.share;

import java.io.IOException;
import java.nio.file.Path;
import jdk.jfr.Recording;

/** Allocates 4 GB, and only then records a little more with JFR, into the file that the argument names. */
public final class Retired {
    public static final long RECORDED_BYTES = 200_000L * 1_016;

    static volatile Object sink;

    private Retired() {}

    public static void main(String[] args) throws IOException {
        allocate(4_000_000);
        try (Recording recording = new Recording()) {
            recording.enable("jdk.ObjectAllocationSample").withStackTrace();
            recording.start();
            allocate(200_000);
            recording.dump(Path.of(args[0]));
        }
    }

    private static void allocate(int arrays) {
        for (int i = 0; i < arrays; i++) {
            sink = new byte[1_000];
        }
    }
}
