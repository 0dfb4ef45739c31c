package dev.tenure.protocol;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/**
 * Finds the counters in a JVM's hsperfdata, which the agent has in memory and the command in a mapped file. The JDK's own
 * reader needs longer to start than most commands to run.
 */
public final class PerfData {
    // The header.
    private static final int MAGIC = 0xcafec0c0;
    private static final int IS_LITTLE_ENDIAN = 4;
    private static final int FIRST_ENTRY = 24;
    private static final int ENTRY_COUNT = 28;

    // An entry, which begins with its length.
    private static final int NAME_OFFSET = 4;
    private static final int VECTOR_LENGTH = 8;
    private static final int DATA_OFFSET = 16;

    /** Where a counter's value lies. A number has no length. */
    public record Slot(int at, int textBytes) {}

    private PerfData() {}

    /** By name; none if these are no counters. It sets the buffer's byte order, and throws if they are damaged. */
    public static Map<String, Slot> slots(ByteBuffer memory) {
        Map<String, Slot> slots = new HashMap<>();
        if (memory.limit() == 0 || memory.order(ByteOrder.BIG_ENDIAN).getInt(0) != MAGIC) {
            return slots;
        }
        memory.order(memory.get(IS_LITTLE_ENDIAN) == 0 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
        int entry = memory.getInt(FIRST_ENTRY);
        // A JVM counts an entry just before it fills it in.
        for (int left = memory.getInt(ENTRY_COUNT); left > 0 && memory.getInt(entry) > 0; left--) {
            int name = memory.getInt(entry + NAME_OFFSET);
            int data = memory.getInt(entry + DATA_OFFSET);
            if (data == 0) {
                break;
            }
            Slot slot = new Slot(entry + data, memory.getInt(entry + VECTOR_LENGTH));
            Objects.checkFromIndexSize(slot.at, slot.textBytes == 0 ? Long.BYTES : slot.textBytes, memory.limit());
            slots.put(text(memory, entry + name, data - name), slot);
            entry += memory.getInt(entry);
        }
        return slots;
    }

    /** A C string in a field of at most so many bytes. */
    public static String text(ByteBuffer memory, int at, int most) {
        Objects.checkFromIndexSize(at, most, memory.limit());
        byte[] bytes = new byte[most];
        memory.get(at, bytes);
        int length = 0;
        while (length < most && bytes[length] != 0) {
            length++;
        }
        return new String(bytes, 0, length, StandardCharsets.UTF_8);
    }
}
