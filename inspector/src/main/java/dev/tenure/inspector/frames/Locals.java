package dev.tenure.inspector.frames;

import dev.tenure.inspector.frames.MethodFrame.Local;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** The variables in a method's slots: those that its debug table names, and those that only its code shows. */
final class Locals {
    private static final List<String> STORED_TYPES = List.of("int", "long", "float", "double", "reference");

    private record Variable(int slot, int slots, @Nullable String name, String type, int from, int to) {}

    private final MethodNode method;
    private final List<Variable> named = new ArrayList<>();
    private final List<Variable> all = new ArrayList<>();

    Locals(String owner, MethodNode method) {
        this.method = method;
        for (LocalVariableNode variable :
                method.localVariables == null ? List.<LocalVariableNode>of() : method.localVariables) {
            Type type = Type.getType(variable.desc);
            int from = method.instructions.indexOf(variable.start);
            int to = method.instructions.indexOf(variable.end);
            named.add(new Variable(variable.index, type.getSize(), variable.name, type.getClassName(), from, to));
        }
        all.addAll(named);
        addParameters(owner);
        addUnnamed();
        all.sort(Comparator.comparingInt(Variable::from));
    }

    private void addParameters(String owner) {
        List<Type> types = new ArrayList<>(List.of(Type.getArgumentTypes(method.desc)));
        boolean instance = (method.access & Opcodes.ACC_STATIC) == 0;
        if (instance) {
            types.add(0, Type.getObjectType(owner));
        }
        int slot = 0;
        for (Type type : types) {
            if (nameAt(slot, 0) == null) {
                String name = instance && slot == 0 ? "this" : null;
                all.add(new Variable(slot, type.getSize(), name, type.getClassName(), 0, method.instructions.size()));
            }
            slot += type.getSize();
        }
    }

    /** Without a table, stores of one type to one slot cannot be told apart, and count as one variable. */
    private void addUnnamed() {
        Set<String> seen = new HashSet<>();
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction instanceof VarInsnNode store && Flow.isStore(store) && store.var >= parameterSlots()) {
                int index = method.instructions.indexOf(store);
                String type = STORED_TYPES.get(store.getOpcode() - Opcodes.ISTORE);
                if (nameStoredBy(store) == null && seen.add(store.var + type)) {
                    int slots = type.equals("long") || type.equals("double") ? 2 : 1;
                    all.add(new Variable(store.var, slots, null, type, index, -1));
                }
            }
        }
    }

    int parameterSlots() {
        return (Type.getArgumentsAndReturnSizes(method.desc) >> 2)
                - ((method.access & Opcodes.ACC_STATIC) == 0 ? 0 : 1);
    }

    /** The variable that is in scope in a slot at an instruction. */
    @Nullable
    String nameAt(int slot, int index) {
        for (Variable variable : named) {
            if (variable.slot() == slot && variable.from() <= index && index < variable.to()) {
                return variable.name();
            }
        }
        return null;
    }

    /** A variable's scope begins just after its first store. */
    @Nullable
    String nameStoredBy(VarInsnNode store) {
        int index = method.instructions.indexOf(store);
        String name = nameAt(store.var, index);
        return name != null ? name : nameAt(store.var, index + 1);
    }

    List<Local> list(Flow flow) {
        List<Local> locals = new ArrayList<>();
        BitSet used = new BitSet();
        for (Variable variable : all) {
            boolean reused = !used.get(variable.slot(), variable.slot() + variable.slots())
                    .isEmpty();
            used.set(variable.slot(), variable.slot() + variable.slots());
            boolean declared = variable.slot() >= parameterSlots() && variable.to() >= 0;
            locals.add(new Local(
                    variable.slot(),
                    variable.slots(),
                    variable.name(),
                    variable.type(),
                    flow.line(declared ? Math.max(0, variable.from() - 1) : variable.from()),
                    variable.to() < 0 ? null : lastLine(flow, variable),
                    reused));
        }
        locals.sort(Comparator.comparingInt(Local::slot));
        return locals;
    }

    /** A loop's last instructions carry its first line, so the largest one is taken. */
    private @Nullable Integer lastLine(Flow flow, Variable variable) {
        Integer last = null;
        for (int i = variable.from(); i < variable.to(); i++) {
            Integer line = method.instructions.get(i).getOpcode() < 0 ? null : flow.line(i);
            if (line != null && (last == null || line > last)) {
                last = line;
            }
        }
        return last;
    }
}
