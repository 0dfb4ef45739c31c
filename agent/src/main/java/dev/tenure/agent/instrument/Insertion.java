package dev.tenure.agent.instrument;

import net.bytebuddy.jar.asm.Opcodes;

/**
 * A call of the probe to put into a method. It has no branch and leaves the stack as it was, so the stack map frames
 * stay true, and its length is a multiple of four, so switches keep their padding.
 *
 * @param offset of the instruction that it goes before
 * @param arguments the instructions that push the call's arguments, with any padding
 * @param store the instruction that stores the call's result, if it has one
 * @param takesJumps whether a jump to that instruction runs the insertion; otherwise it passes over it
 */
record Insertion(int offset, byte[] arguments, Probe probe, byte[] store, boolean takesJumps) {
    static final int CALL_BYTES = 3;

    private static final byte[] DUP = {(byte) Opcodes.DUP};
    private static final byte[] PADDING = {(byte) Opcodes.NOP};
    private static final byte[] NOTHING = {};

    Insertion(int offset, byte[] arguments, Probe probe) {
        this(offset, arguments, probe, NOTHING, false);
    }

    /** Probes the object on top of the stack. */
    static Insertion onTop(int offset, Probe probe) {
        return new Insertion(offset, DUP, probe);
    }

    /** Calls a probe without arguments as the method begins. */
    static Insertion atEntry(Probe probe) {
        return new Insertion(0, PADDING, probe);
    }

    /** Calls a probe without arguments before the call at this offset, on every path that leads to it. */
    static Insertion beforeCall(int offset, Probe probe) {
        return new Insertion(offset, PADDING, probe, NOTHING, true);
    }

    /** Whether a jump to this offset lands after the insertion. */
    boolean precedes(int target) {
        return takesJumps ? offset < target : offset <= target;
    }

    int length() {
        return arguments.length + CALL_BYTES + store.length;
    }
}
