package dev.tenure.inspector.frames;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Frame;

/** What holds before each instruction of a method, on all paths to it. Instructions go by their index in ASM's list. */
final class Flow {
    private record Edge(int from, int to) {}

    private final MethodNode method;
    private final List<Edge> edges = new ArrayList<>();
    private final @Nullable Frame<BasicValue>[] frames;
    private final @Nullable Integer[] lines;
    private final int[] monitors;

    Flow(String owner, MethodNode method) throws AnalyzerException {
        this.method = method;
        monitors = new int[method.instructions.size()];
        BitSet reached = new BitSet();
        frames = new Analyzer<>(new BasicInterpreter()) {
            @Override
            protected void newControlFlowEdge(int from, int to) {
                int opcode = method.instructions.get(from).getOpcode();
                follow(from, to, opcode == Opcodes.MONITORENTER ? 1 : opcode == Opcodes.MONITOREXIT ? -1 : 0);
            }

            @Override
            protected boolean newControlFlowExceptionEdge(int from, int to) {
                follow(from, to, 0);
                return true;
            }

            private void follow(int from, int to, int locked) {
                edges.add(new Edge(from, to));
                if (!reached.get(to)) {
                    reached.set(to);
                    monitors[to] = Math.max(0, monitors[from] + locked);
                }
            }
        }.analyze(owner, method);

        lines = new Integer[frames.length];
        Integer line = null;
        for (int i = 0; i < lines.length; i++) {
            if (method.instructions.get(i) instanceof LineNumberNode number) {
                line = number.line;
            }
            lines[i] = line;
        }
    }

    /** Null for an instruction that no path reaches. */
    @Nullable
    Frame<BasicValue> before(int index) {
        return frames[index];
    }

    /** The line of the first real instruction from this index on. */
    @Nullable
    Integer line(int index) {
        while (index + 1 < lines.length && method.instructions.get(index).getOpcode() < 0) {
            index++;
        }
        return lines[index];
    }

    int monitors(int index) {
        return monitors[index] + ((method.access & Opcodes.ACC_SYNCHRONIZED) == 0 ? 0 : 1);
    }

    /** For each instruction, the slots that may be read from there on before they are written. */
    BitSet[] liveSlots() {
        BitSet[] live = new BitSet[frames.length];
        for (int i = 0; i < live.length; i++) {
            live[i] = new BitSet();
            AbstractInsnNode instruction = method.instructions.get(i);
            if (instruction instanceof VarInsnNode variable && !isStore(variable)) {
                live[i].set(variable.var);
            } else if (instruction instanceof IincInsnNode increment) {
                live[i].set(increment.var);
            }
        }
        for (boolean changed = true; changed; ) {
            changed = false;
            for (int i = edges.size() - 1; i >= 0; i--) {
                Edge edge = edges.get(i);
                BitSet added = (BitSet) live[edge.to()].clone();
                if (method.instructions.get(edge.from()) instanceof VarInsnNode variable && isStore(variable)) {
                    added.clear(variable.var);
                }
                added.andNot(live[edge.from()]);
                live[edge.from()].or(added);
                changed |= !added.isEmpty();
            }
        }
        return live;
    }

    static boolean isStore(VarInsnNode instruction) {
        return instruction.getOpcode() >= Opcodes.ISTORE && instruction.getOpcode() <= Opcodes.ASTORE;
    }
}
