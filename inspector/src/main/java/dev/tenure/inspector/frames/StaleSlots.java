package dev.tenure.inspector.frames;

import dev.tenure.inspector.frames.MethodFrame.StaleSlot;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;

/**
 * Finds references that outlive their scope. To the collector, an interpreted frame's slot is a root wherever all
 * paths have left a reference in it, until something overwrites it. Compiled code drops it after its last use.
 */
final class StaleSlots {
    private StaleSlots() {}

    /** {@code scoped} says whether the class has tables of variables. */
    static List<StaleSlot> in(String owner, MethodNode method, Flow flow, Locals locals, boolean scoped)
            throws AnalyzerException {
        List<StaleSlot> stale = new ArrayList<>();
        if (method.maxLocals == locals.parameterSlots()) {
            return stale;
        }
        // The dearest analysis by far, and most methods have no slot to ask it about.
        Frame<SourceValue>[] sources = null;
        BitSet[] live = flow.liveSlots();
        Set<AbstractInsnNode> reported = new HashSet<>();
        for (int i = 0; i < live.length; i++) {
            Frame<BasicValue> frame = flow.before(i);
            if (frame == null || !mayCollect(method.instructions.get(i))) {
                continue;
            }
            for (int slot = locals.parameterSlots(); slot < method.maxLocals; slot++) {
                if (!frame.getLocal(slot).isReference() || live[i].get(slot) || locals.nameAt(slot, i) != null) {
                    continue;
                }
                sources = sources == null ? new Analyzer<>(new SourceInterpreter()).analyze(owner, method) : sources;
                Frame<SourceValue>[] before = sources;
                AbstractInsnNode first = before[i].getLocal(slot).insns.stream()
                        .filter(store -> storesNewObject(before[method.instructions.indexOf(store)]))
                        .min(Comparator.comparingInt(method.instructions::indexOf))
                        .orElse(null);
                // With no scopes to go by, a variable's last use as an argument is no sign that it has gone stale.
                if (first instanceof VarInsnNode store
                        && (scoped || isLaterStatement(flow, live, slot, i))
                        && reported.add(store)) {
                    Integer storedAt = flow.line(method.instructions.indexOf(store));
                    stale.add(new StaleSlot(slot, locals.nameStoredBy(store), storedAt, flow.line(i), scoped));
                }
            }
        }
        return stale;
    }

    /** Whether the slot was dead already when the operand stack was last empty. */
    private static boolean isLaterStatement(Flow flow, BitSet[] live, int slot, int index) {
        Frame<BasicValue> frame;
        while (index > 0 && (frame = flow.before(index)) != null && frame.getStackSize() > 0) {
            index--;
        }
        return !live[index].get(slot);
    }

    private static boolean mayCollect(AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        return (opcode >= Opcodes.INVOKEVIRTUAL && opcode <= Opcodes.ANEWARRAY) || opcode == Opcodes.MULTIANEWARRAY;
    }

    /** Not null or a constant, and not the copy of another variable that a loop or a lock makes. */
    private static boolean storesNewObject(Frame<SourceValue> atStore) {
        return atStore.getStack(atStore.getStackSize() - 1).insns.stream()
                .anyMatch(source -> switch (source.getOpcode()) {
                    case Opcodes.ACONST_NULL, Opcodes.LDC, Opcodes.ALOAD, Opcodes.GETSTATIC -> false;
                    case Opcodes.DUP -> !isLock(source);
                    default -> true;
                });
    }

    private static boolean isLock(AbstractInsnNode dup) {
        AbstractInsnNode afterStore = dup.getNext().getNext();
        return afterStore != null && afterStore.getOpcode() == Opcodes.MONITORENTER;
    }
}
