package dev.tenure.agent.instrument;

import java.util.List;
import net.bytebuddy.jar.asm.Opcodes;

/** Finds where one method needs probes. */
final class AllocationSites implements Opcodes {
    private AllocationSites() {}

    /**
     * Adds them to the list, in order.
     *
     * @param arraysAtReturn for a method that runs straight from each new array of primitives to returning it
     * @param spareThrown no probe for an object that is thrown at once, or for its message
     */
    static void find(Code code, boolean arraysAtReturn, boolean spareThrown, List<Insertion> found) {
        NewObjects objects = new NewObjects(code);
        Probe dueAtReturn = null;
        for (int offset = 0, next; offset < code.length; offset = next) {
            next = code.next(offset);
            if (objects.step(offset)) {
                if (!Allocators.isBuilder(code.file, code.constant(offset))
                        && !(spareThrown && code.rawOpcode(next) == ATHROW)) {
                    found.add(Insertion.onTop(next, Probe.INSTANCE));
                }
                continue;
            }
            switch (code.rawOpcode(offset)) {
                case ANEWARRAY -> found.add(Insertion.onTop(next, Probe.REFERENCES));
                case MULTIANEWARRAY -> found.add(Insertion.onTop(next, Probe.NESTED));
                case INVOKEVIRTUAL, INVOKESPECIAL, INVOKESTATIC -> afterCall(code, offset, spareThrown, found);
                case NEWARRAY -> {
                    Probe probe = Probe.ofNewArray(code.rawOpcode(offset + 1));
                    if (arraysAtReturn) {
                        dueAtReturn = probe;
                    } else {
                        found.add(Insertion.onTop(next, probe));
                    }
                }
                case ARETURN -> {
                    if (dueAtReturn != null) {
                        found.add(Insertion.onTop(offset, dueAtReturn));
                        dueAtReturn = null;
                    }
                }
                default -> {}
            }
        }
    }

    private static void afterCall(Code code, int offset, boolean spareThrown, List<Insertion> found) {
        ClassFile file = code.file;
        int method = code.constant(offset);
        Probe probe = Allocators.afterCall(file, code.rawOpcode(offset), method);
        if (probe == null
                || (spareThrown && probe == Probe.CONCATENATED && constructsThrown(code, code.next(offset)))) {
            return;
        }
        if (probe == Probe.CLONED) {
            found.add(Insertion.beforeCall(offset, Probe.CLONING));
        }
        if (file.owner(method).charAt(0) == '[') {
            // An array's clone is declared to return an Object.
            byte[] cast = {(byte) DUP, (byte) CHECKCAST, file.bytes[method], file.bytes[method + 1], NOP};
            found.add(new Insertion(code.next(offset), cast, probe));
        } else {
            found.add(Insertion.onTop(code.next(offset), probe));
        }
    }

    private static boolean constructsThrown(Code code, int offset) {
        return code.rawOpcode(offset) == INVOKESPECIAL && code.rawOpcode(code.next(offset)) == ATHROW;
    }
}
