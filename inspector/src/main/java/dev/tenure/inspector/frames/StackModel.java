package dev.tenure.inspector.frames;

import dev.tenure.inspector.scratch.ScratchJvm;
import dev.tenure.meter.StackMain;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/**
 * What an interpreted frame costs on one JVM, and how much stack there is for frames. Both depend on the JDK and the
 * processor, so they are solved from how deep three methods of known size really recurse.
 *
 * @param fixedBytes of a frame with no slots: return address, method, bytecode pointer and the like
 * @param frameAlignment 8, or 16 where the processor demands it
 * @param usableBytes the stack less its guard pages and the room kept for native code
 */
public record StackModel(String javaVersion, int fixedBytes, int frameAlignment, long usableBytes) {
    private static final int SLOT_BYTES = 8;
    private static final int SLOTS_PER_MONITOR = 2;

    /** Measures under the JVM's flags, {@code -Xss} above all. */
    public static StackModel measure(ScratchJvm jvm) {
        String jar = jvm.meterJar().toAbsolutePath().toString();
        try (DataInputStream in = jvm.ask(List.of("-Xint", "-cp", jar, StackMain.class.getName()), new byte[0])) {
            return solve(in.readUTF(), in.readInt(), in.readInt(), in.readInt());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The same stack holds {@code none} frames of f bytes and {@code many} of f plus the slots. */
    static StackModel solve(String javaVersion, int none, int one, int many) {
        int fixed = SLOT_BYTES * (int) Math.round((double) StackMain.MANY_SLOTS * many / (none - many));
        long usable = (long) fixed * none;
        long slotsForOne = Math.round(((double) usable / one - fixed) / SLOT_BYTES);
        return new StackModel(javaVersion, fixed, slotsForOne == 1 ? SLOT_BYTES : 2 * SLOT_BYTES, usable);
    }

    /**
     * The stack that a frame takes while it waits for a call. The arguments of that call count toward the callee, whose
     * locals they become, and the unused part of the operand stack is given up.
     */
    public int frameBytes(int localSlots, int waitingOperands, int monitors) {
        int bytes = fixedBytes + SLOT_BYTES * (localSlots + waitingOperands + SLOTS_PER_MONITOR * monitors);
        return (bytes + frameAlignment - 1) / frameAlignment * frameAlignment;
    }

    public long depth(int frameBytes) {
        return usableBytes / frameBytes;
    }
}
