package dev.tenure.demo.lab;

import com.sun.management.HotSpotDiagnosticMXBean;
import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.function.IntUnaryOperator;

/** HotSpot's flags, and its counters for the current thread. */
final class Jvm {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private Jvm() {}

    /** The flag's value, or "absent". */
    static String flag(String name) {
        try {
            return ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
                    .getVMOption(name)
                    .getValue();
        } catch (IllegalArgumentException e) {
            return "absent";
        }
    }

    /** The bytes that this thread has taken from the heap. */
    static long allocatedBytes() {
        return THREADS.getThreadAllocatedBytes(Thread.currentThread().getId());
    }

    /** Unlike the clock, it stands still while other processes run. */
    static long cpuNanos() {
        return THREADS.getCurrentThreadCpuTime();
    }

    /**
     * Runs a loop until it is compiled, and then says what one more turn takes from the heap. Add {@code -Xbatch} to
     * make the program wait for the compiler.
     */
    static void measure(String name, IntUnaryOperator loop, int turns) {
        int sum = 0;
        for (int i = 0; i < 6_000; i++) {
            sum += loop.applyAsInt(100);
        }
        long bytes = allocatedBytes();
        long nanos = cpuNanos();
        for (int i = 0; i < turns / 100; i++) {
            sum += loop.applyAsInt(100);
        }
        nanos = cpuNanos() - nanos;
        bytes = allocatedBytes() - bytes;
        Report.say(name + " bytes each", Math.round((double) bytes / turns));
        Report.say(name + " ns each", (double) nanos / turns);
        Report.say(name + " checksum", sum);
    }
}
