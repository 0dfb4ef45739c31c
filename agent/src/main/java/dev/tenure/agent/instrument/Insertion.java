package dev.tenure.agent.instrument;

import net.bytebuddy.jar.asm.Opcodes;

/**
 * A call of the probe to put into a method. It has no branch and leaves the stack as it was, so the stack map frames
 * stay true, and its length is a multiple of four, so switches keep their padding.
 *
 * @param offset of the instruction that it goes before; a jump to that instruction passes over it
 * @param arguments the instructions that push the call's arguments, with any padding
 */
record Insertion(int offset, byte[] arguments, Probe probe) {
    static final int CALL_BYTES = 3;

    private static final byte[] DUP = {(byte) Opcodes.DUP};

    /** Probes the object on top of the stack. */
    static Insertion onTop(int offset, Probe probe) {
        return new Insertion(offset, DUP, probe);
    }

    int length() {
        return arguments.length + CALL_BYTES;
    }
}
