package dev.tenure.programs.agent;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/**
 * Lets two lists grow old and drops one, then makes 250 MB of garbage, and idles until the GC log that the argument names
 * shows a finished marking and the flag that brought it on is off again.
 */
public final class Idling {
    static volatile Object sink;

    private Idling() {}

    @SuppressWarnings("ModifiedButNotUsed")
    public static void main(String[] args) throws IOException {
        List<byte[]> kept = new ArrayList<>();
        List<byte[]> dropped = new ArrayList<>();
        for (int i = 0; i < 10_000; i++) {
            kept.add(kept());
            dropped.add(dropped());
        }
        garbage(80_000);
        dropped.clear();
        garbage(170_000);
        HotSpotDiagnosticMXBean flags = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        while (!Files.readString(Path.of(args[0])).contains("Pause Cleanup")
                || !flags.getVMOption("G1PeriodicGCInterval").getValue().equals("0")) {
            LockSupport.parkNanos(50_000_000);
        }
        sink = kept;
        System.out.println("G1PeriodicGCInterval "
                + flags.getVMOption("G1PeriodicGCInterval").getValue());
    }

    private static void garbage(int kilobytes) {
        for (int i = 0; i < kilobytes; i++) {
            sink = new byte[1_000];
        }
    }

    static byte[] kept() {
        return new byte[1_000];
    }

    static byte[] dropped() {
        return new byte[1_000];
    }
}
