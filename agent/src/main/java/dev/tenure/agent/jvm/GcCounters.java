package dev.tenure.agent.jvm;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import jdk.internal.perf.Perf;

/** The JVM's own jstat counters, for what the MXBeans lack. With {@code -XX:-UsePerfData} there are none. */
final class GcCounters {
    static final int YOUNG = 0;
    static final int FULL = 1;
    static final int CONCURRENT = 2;

    private static final int MAX_AGE = 15;

    // Offsets in the counters' prologue, and in each entry.
    private static final int FIRST_ENTRY = 24;
    private static final int ENTRY_COUNT = 28;
    private static final int NAME = 4;
    private static final int TYPE = 12;
    private static final int DATA = 16;

    private final ByteBuffer memory = ownCounters();
    private final Map<String, Integer> offsets = new HashMap<>();

    private int entriesRead;
    private int entry = memory.hasRemaining() ? memory.getInt(FIRST_ENTRY) : 0;

    /** Some counters are created only after the agents have started. */
    private void readNewEntries() {
        for (; memory.hasRemaining() && entriesRead < memory.getInt(ENTRY_COUNT); entriesRead++) {
            int name = entry + memory.getInt(entry + NAME);
            int data = entry + memory.getInt(entry + DATA);
            if (memory.get(entry + TYPE) == 'J') {
                byte[] padded = new byte[data - name];
                memory.get(name, padded);
                offsets.put(new String(padded, StandardCharsets.US_ASCII).split("\0", 2)[0], data);
            }
            entry += memory.getInt(entry);
        }
    }

    private static ByteBuffer ownCounters() {
        try {
            Object memory = Runtime.version().feature() < 19
                    ? Perf.class.getMethod("attach", int.class, String.class).invoke(Perf.getPerf(), 0, "r")
                    : Perf.class.getMethod("attach", int.class).invoke(Perf.getPerf(), 0);
            return ((ByteBuffer) memory).order(ByteOrder.nativeOrder());
        } catch (ReflectiveOperationException e) {
            // Switched off: every reading is then -1.
            return ByteBuffer.allocate(0);
        }
    }

    long invocations(int collector) {
        return read("sun.gc.collector." + collector + ".invocations");
    }

    /** One of {@code time}, {@code lastEntryTime} and {@code lastExitTime}, in microseconds; 0 if unknown. */
    long micros(int collector, String counter) {
        long frequency = read("sun.os.hrt.frequency");
        return frequency <= 0 ? 0 : (long) (read("sun.gc.collector." + collector + "." + counter) * 1e6 / frequency);
    }

    /** How long the JVM took to start, with its agents; 0 or less until it has. */
    long startUpMillis() {
        return read("sun.rt.createVmEndTime") - read("sun.rt.createVmBeginTime");
    }

    int threshold() {
        return (int) read("sun.gc.policy.tenuringThreshold");
    }

    /** From age 1 up to the last that holds anything. Parallel keeps no such table. */
    long[] ageTable() {
        long[] bytes = new long[MAX_AGE];
        int ages = 0;
        for (int age = 1; age <= MAX_AGE; age++) {
            bytes[age - 1] = read("sun.gc.generation.0.agetable.bytes." + (age < 10 ? "0" : "") + age);
            ages = bytes[age - 1] > 0 ? age : ages;
        }
        return Arrays.copyOf(bytes, ages);
    }

    private long read(String name) {
        readNewEntries();
        Integer offset = offsets.get(name);
        return offset == null ? -1 : memory.getLong(offset);
    }
}
