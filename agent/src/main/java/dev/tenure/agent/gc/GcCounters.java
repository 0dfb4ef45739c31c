package dev.tenure.agent.gc;

import dev.tenure.protocol.PerfData;
import dev.tenure.recording.event.Collection;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import jdk.internal.misc.Unsafe;
import jdk.internal.perf.Perf;
import org.jspecify.annotations.Nullable;

/**
 * The JVM's own jstat counters, for what the MXBeans lack. With {@code -XX:-UsePerfData} there are none, and every
 * reading is -1. Only pauses change them, and any thread may read them.
 */
final class GcCounters {
    static final int YOUNG = 0;
    static final int FULL = 1;
    static final int CONCURRENT = 2;

    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    private static final int MAX_AGE = 15;
    private static final int LONGEST_CAUSE = 80;

    private final ByteBuffer memory = ownCounters();

    /** The buffer's own methods would load a class if the stack overflowed in them. */
    private final long address = UNSAFE.getLong(memory, UNSAFE.objectFieldOffset(Buffer.class, "address"));

    private final Map<String, PerfData.Slot> slots = PerfData.slots(memory);
    private final long frequency = Perf.getPerf().highResFrequency();
    private final int threshold = offset("sun.gc.policy.tenuringThreshold");
    private final int lastCause = offset("sun.gc.lastCause");
    private final int cause = offset("sun.gc.cause");
    private final int[] ages = new int[MAX_AGE];

    /** The counters of one kind of pause. */
    final class Pauses {
        private final int invocations;
        private final int time;
        private final int entry;
        private final int exit;

        private Pauses(String prefix) {
            invocations = offset(prefix + "invocations");
            time = offset(prefix + "time");
            entry = offset(prefix + "lastEntryTime");
            exit = offset(prefix + "lastExitTime");
        }

        long count() {
            return read(invocations);
        }

        long totalMicros() {
            return micros(time);
        }

        /** As the JVM's uptime. */
        long lastStartMicros() {
            return micros(entry);
        }

        long lastMicros() {
            return micros(exit) - micros(entry);
        }
    }

    GcCounters() {
        for (int age = 1; age <= MAX_AGE; age++) {
            ages[age - 1] = offset("sun.gc.generation.0.agetable.bytes." + (age < 10 ? "0" : "") + age);
        }
    }

    boolean exist() {
        return frequency > 0 && lastCause >= 0;
    }

    /** Null if this collector has no such counters. */
    @Nullable
    Pauses pauses(int collector) {
        Pauses pauses = new Pauses("sun.gc.collector." + collector + ".");
        return exist() && pauses.count() >= 0 ? pauses : null;
    }

    /** How long the JVM took to start, with its agents; 0 or less until it has. These counters are made only then. */
    long startUpMillis() {
        Map<String, PerfData.Slot> now = PerfData.slots(memory);
        return read(offset(now, "sun.rt.createVmEndTime")) - read(offset(now, "sun.rt.createVmBeginTime"));
    }

    int threshold() {
        return (int) read(threshold);
    }

    /** From age 1 up to the last that holds anything. Parallel keeps no such table. */
    long[] ageTable() {
        int count = MAX_AGE;
        while (count > 0 && read(ages[count - 1]) <= 0) {
            count--;
        }
        long[] bytes = new long[count];
        for (int i = 0; i < count; i++) {
            bytes[i] = read(ages[i]);
        }
        return bytes;
    }

    /** That of the last collection. While a concurrent cycle runs, the JVM has it in the other counter. */
    String cause() {
        if (!exist()) {
            return Collection.UNKNOWN_CAUSE;
        }
        String last = text(lastCause, LONGEST_CAUSE);
        return last.equals("No GC") ? text(cause, LONGEST_CAUSE) : last;
    }

    private long micros(int offset) {
        return (long) (read(offset) * 1e6 / frequency);
    }

    private long read(int offset) {
        return offset < 0 ? -1 : UNSAFE.getLong(address + offset);
    }

    private int offset(String name) {
        return offset(slots, name);
    }

    private static int offset(Map<String, PerfData.Slot> slots, String name) {
        PerfData.Slot slot = slots.get(name);
        return slot == null ? -1 : slot.at();
    }

    /** A C string in a field of this length. */
    private String text(int offset, int length) {
        byte[] bytes = new byte[length];
        for (int i = 0; i < length; i++) {
            bytes[i] = UNSAFE.getByte(address + offset + i);
        }
        String padded = new String(bytes, StandardCharsets.ISO_8859_1);
        return padded.indexOf(0) < 0 ? padded : padded.substring(0, padded.indexOf(0));
    }

    private static ByteBuffer ownCounters() {
        try {
            Object memory = Runtime.version().feature() < 19
                    ? Perf.class.getMethod("attach", int.class, String.class).invoke(Perf.getPerf(), 0, "r")
                    : Perf.class.getMethod("attach", int.class).invoke(Perf.getPerf(), 0);
            return (ByteBuffer) memory;
        } catch (ReflectiveOperationException e) {
            return ByteBuffer.allocate(0);
        }
    }
}
