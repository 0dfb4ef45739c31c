package dev.tenure.inspector.frames;

import dev.tenure.inspector.frames.MethodFrame.Constant;
import dev.tenure.inspector.frames.MethodFrame.Instruction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.util.Printer;

/** A method's instructions, each with what it leaves on the operand stack. A jump names its target's step, from 0. */
final class Listing {
    private Listing() {}

    static List<Instruction> of(MethodNode method, Flow flow, Locals locals, ConstantPool pool)
            throws AnalyzerException {
        Map<AbstractInsnNode, Integer> steps = new HashMap<>();
        int step = 0;
        for (AbstractInsnNode instruction : method.instructions) {
            steps.put(instruction, step);
            step += instruction.getOpcode() < 0 ? 0 : 1;
        }
        List<Instruction> listing = new ArrayList<>();
        for (int i = 0; i < method.instructions.size(); i++) {
            AbstractInsnNode instruction = method.instructions.get(i);
            if (instruction.getOpcode() < 0) {
                continue;
            }
            String operand = "";
            Constant constant = pool.usedBy(instruction);
            if (constant != null) {
                operand = "#" + constant.index() + " " + constant.value();
            } else if (instruction instanceof VarInsnNode variable) {
                String name = Flow.isStore(variable) ? locals.nameStoredBy(variable) : locals.nameAt(variable.var, i);
                operand = variable.var + (name == null ? "" : " " + name);
            } else if (instruction instanceof IincInsnNode increment) {
                operand = increment.var + " by " + increment.incr;
            } else if (instruction instanceof IntInsnNode number) {
                operand = number.getOpcode() == Opcodes.NEWARRAY
                        ? Printer.TYPES[number.operand].substring("T_".length()).toLowerCase(Locale.ROOT)
                        : Integer.toString(number.operand);
            } else if (instruction instanceof JumpInsnNode jump) {
                operand = "step " + steps.get(jump.label);
            }
            String mnemonic = Printer.OPCODES[instruction.getOpcode()].toLowerCase(Locale.ROOT);
            Frame<BasicValue> before = flow.before(i);
            List<String> operands = before == null ? List.of() : operandsAfter(instruction, before);
            listing.add(new Instruction(flow.line(i), (mnemonic + " " + operand).strip(), operands));
        }
        return listing;
    }

    private static List<String> operandsAfter(AbstractInsnNode instruction, Frame<BasicValue> before)
            throws AnalyzerException {
        Frame<BasicValue> after = new Frame<>(before);
        after.execute(instruction, new BasicInterpreter());
        List<String> operands = new ArrayList<>();
        for (int i = 0; i < after.getStackSize(); i++) {
            BasicValue value = after.getStack(i);
            operands.add(
                    value.isReference() || value.getType() == null
                            ? "ref"
                            : value.getType().getClassName());
        }
        return operands;
    }
}
