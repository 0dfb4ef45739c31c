package dev.tenure.inspector.attach;

import dev.tenure.protocol.PerfData;
import dev.tenure.protocol.PerfData.Slot;
import dev.tenure.protocol.Places;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The performance counters that a JVM shares through a mapped file. Each read is current, and costs the JVM nothing. */
public final class Counters {
    static final Counters NONE = new Counters(ByteBuffer.allocate(0));

    private static final String DIRECTORY_PREFIX = "hsperfdata_";

    // The file's header.
    private static final int MAJOR_VERSION = 5;
    private static final int MINOR_VERSION = 6;
    private static final int IS_READY = 7;
    private static final int USED = 8;
    private static final int OVERFLOW = 12;
    private static final int TIMESTAMP = 16;

    private final ByteBuffer memory;
    private final Map<String, Slot> slots;

    private Counters(ByteBuffer memory) {
        this.memory = memory;
        slots = memory.limit() > IS_READY && memory.get(IS_READY) != 0 ? PerfData.slots(memory) : Map.of();
    }

    /** None if the file is missing, unfinished or damaged. */
    static Counters in(Path file) {
        if (!Files.isRegularFile(file)) {
            return NONE;
        }
        try (FileChannel channel = FileChannel.open(file)) {
            return new Counters(channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size()));
        } catch (IOException | IndexOutOfBoundsException | IllegalArgumentException e) {
            return NONE;
        }
    }

    /** Of a process of this user, where no {@code /proc} tells which file it has mapped. */
    static Counters of(long pid) {
        return in(Path.of(Places.temporaryDirectory(), DIRECTORY_PREFIX + System.getProperty("user.name"), "" + pid));
    }

    static boolean isCountersFile(String path) {
        return path.contains("/" + DIRECTORY_PREFIX);
    }

    /** False under {@code -XX:+PerfDisableSharedMem} and {@code -XX:-UsePerfData}. */
    public boolean shared() {
        return !slots.isEmpty();
    }

    public @Nullable Long find(String name) {
        Slot slot = slots.get(name);
        return slot != null && slot.textBytes() == 0 ? memory.getLong(slot.at()) : null;
    }

    /** Zero when there is no such counter. */
    public long number(String name) {
        Long value = find(name);
        return value == null ? 0 : value;
    }

    /** A counter of clock ticks, in milliseconds. */
    public double millis(String name) {
        return number(name) * 1e3 / Math.max(1, number("sun.os.hrt.frequency"));
    }

    /** Empty when there is no such counter. */
    public String text(String name) {
        Slot slot = slots.get(name);
        return slot == null ? "" : value(slot).toString();
    }

    /** Of a JVM that shares them; with the fields of the header, which jcmd lists too. */
    public SortedMap<String, Object> all() {
        SortedMap<String, Object> values = new TreeMap<>();
        slots.forEach((name, slot) -> values.put(name, value(slot)));
        values.put("sun.perfdata.majorVersion", memory.get(MAJOR_VERSION));
        values.put("sun.perfdata.minorVersion", memory.get(MINOR_VERSION));
        values.put("sun.perfdata.used", memory.getInt(USED));
        values.put("sun.perfdata.overflow", memory.getInt(OVERFLOW));
        values.put("sun.perfdata.timestamp", memory.getLong(TIMESTAMP));
        values.put("sun.perfdata.size", memory.capacity());
        return values;
    }

    private Object value(Slot slot) {
        return slot.textBytes() == 0
                ? (Object) memory.getLong(slot.at())
                : PerfData.text(memory, slot.at(), slot.textBytes());
    }
}
