package dev.tenure.agent.jvm;

import com.sun.management.OperatingSystemMXBean;
import dev.tenure.protocol.ControlGroups;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import jdk.internal.misc.Unsafe;

/** What the operating system knows of this process: its id, and the memory that it holds and may hold. */
public final class OwnProcess {
    /** Enough for the first figures of either file. */
    private static final int HEAD_BYTES = 64;

    private OwnProcess() {}

    /** From {@code /proc} where there is one, because {@code ProcessHandle} sets up a thread pool and several lambdas. */
    public static long pid() {
        try (InputStream in = new FileInputStream("/proc/self/status")) {
            String status = new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
            int line = status.indexOf("\nNSpid:");
            if (line >= 0) {
                // The last pid of that line is the one in the innermost namespace.
                int end = status.indexOf('\n', line + 1);
                return Long.parseLong(status.substring(status.lastIndexOf('\t', end) + 1, end));
            }
        } catch (IOException e) {
            // This is not Linux.
        }
        return ProcessHandle.current().pid();
    }

    /** Known on Linux alone; elsewhere -1. */
    static long residentBytes() {
        long pages = secondWord("/proc/self/statm");
        return pages < 0 ? -1 : pages * Unsafe.getUnsafe().pageSize();
    }

    /**
     * The machine's memory, or the container's limit. On Linux the MXBean would read the same files through channels,
     * which fixes the JDK's network settings before the application has chosen them.
     */
    static long limitBytes() {
        long machine = 1024 * secondWord("/proc/meminfo");
        if (machine < 0) {
            return ((OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean()).getTotalMemorySize();
        }
        Long limit = JvmDescription.flag("UseContainerSupport").equals("true")
                ? ControlGroups.memoryLimit(
                        ControlGroups.text(new File("/proc/self/cgroup")), new File("/sys/fs/cgroup"))
                : null;
        return limit == null ? machine : Math.min(machine, limit);
    }

    private static long secondWord(String file) {
        try (InputStream in = new FileInputStream(file)) {
            String head = new String(in.readNBytes(HEAD_BYTES), StandardCharsets.US_ASCII);
            return Long.parseLong(head.split(" ", 2)[1].strip().split(" ", 2)[0]);
        } catch (IOException e) {
            return -1;
        }
    }
}
