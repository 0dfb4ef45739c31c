package dev.tenure.inspector.frames;

import dev.tenure.inspector.classpath.ClassFile;
import dev.tenure.inspector.classpath.ClassPathException;
import dev.tenure.inspector.frames.MethodFrame.Call;
import dev.tenure.inspector.frames.MethodFrame.CallKind;
import dev.tenure.inspector.frames.MethodFrame.Constant;
import dev.tenure.inspector.frames.MethodFrame.Instruction;
import dev.tenure.inspector.frames.MethodFrame.Local;
import dev.tenure.inspector.frames.MethodFrame.StaleSlot;
import dev.tenure.meter.NearNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Frame;

/** Reads the frames of a class's methods from its class file. */
public final class Frames {
    private final ClassNode type;
    private final ConstantPool pool;
    private final boolean scoped;

    /** What a frame holds beside its locals while it waits for a call. */
    private record Held(int operands, int monitors) {}

    private Frames(ClassFile file) {
        this.type = file.node();
        this.pool = new ConstantPool(file.bytes());
        scoped = type.methods.stream()
                .anyMatch(method -> method.localVariables != null && !method.localVariables.isEmpty());
    }

    /** The methods of one name, or with null all that have code. */
    public static List<MethodFrame> of(ClassFile file, @Nullable String name, StackModel stack) {
        return analyse(file, name).apply(stack);
    }

    /** Does all that needs no model of the stack, which can meanwhile be measured. */
    public static Function<StackModel, List<MethodFrame>> analyse(ClassFile file, @Nullable String name) {
        List<MethodNode> methods = file.node().methods.stream()
                .filter(method -> name == null || method.name.equals(name))
                .toList();
        if (name != null && methods.isEmpty()) {
            String near = NearNames.suggestion(
                    name,
                    file.node().methods.stream().map(method -> method.name).toList());
            throw new ClassPathException(file.name() + " declares no method " + name + "."
                    + (near.isEmpty() ? " Leave out '#" + name + "' to list its methods." : near));
        }
        Frames frames = new Frames(file);
        List<Function<StackModel, MethodFrame>> read = new ArrayList<>();
        for (MethodNode method : methods) {
            try {
                if (method.instructions.size() > 0) {
                    read.add(frames.read(method));
                }
            } catch (AnalyzerException e) {
                throw new ClassPathException(
                        "The code of " + file.name() + "." + method.name + " is not valid. Compile it again.", e);
            }
        }
        if (name != null && read.isEmpty()) {
            throw new ClassPathException(file.name() + "." + name
                    + " is abstract or native, and has no bytecode. Name a method with a body.");
        }
        return stack -> read.stream().map(frame -> frame.apply(stack)).toList();
    }

    private Function<StackModel, MethodFrame> read(MethodNode method) throws AnalyzerException {
        Flow flow = new Flow(type.name, method);
        Locals locals = new Locals(type.name, method);
        List<Call> calls = new ArrayList<>();
        Map<Integer, Constant> constants = new TreeMap<>();
        List<Held> atSelfCalls = new ArrayList<>();
        for (int i = 0; i < method.instructions.size(); i++) {
            AbstractInsnNode instruction = method.instructions.get(i);
            Constant constant = pool.usedBy(instruction);
            if (constant == null) {
                continue;
            }
            constants.put(constant.index(), constant);
            CallKind kind = kindOf(instruction);
            if (kind != null) {
                calls.add(new Call(flow.line(i), kind, constant.value()));
            }
            Frame<BasicValue> frame = flow.before(i);
            if (frame != null && instruction instanceof MethodInsnNode call && callsItself(method, call)) {
                atSelfCalls.add(new Held(slotsOn(frame) - locals.parameterSlots(), flow.monitors(i)));
            }
        }
        for (TryCatchBlockNode handler : method.tryCatchBlocks) {
            if (handler.type != null) {
                Constant caught = pool.ofClass(handler.type);
                constants.put(caught.index(), caught);
            }
        }
        List<Local> variables = locals.list(flow);
        List<StaleSlot> stale = StaleSlots.in(type.name, method, flow, locals, scoped);
        List<Instruction> listing = Listing.of(method, flow, locals, pool);
        return stack -> {
            int frameBytes = stack.frameBytes(method.maxLocals, 0, flow.monitors(0));
            for (Held held : atSelfCalls) {
                frameBytes = Math.max(frameBytes, stack.frameBytes(method.maxLocals, held.operands(), held.monitors()));
            }
            return new MethodFrame(
                    method.name,
                    method.desc,
                    ConstantPool.signature(method.name, method.desc),
                    method.maxLocals,
                    method.maxStack,
                    frameBytes,
                    stack.depth(frameBytes),
                    !atSelfCalls.isEmpty(),
                    variables,
                    calls,
                    List.copyOf(constants.values()),
                    stale,
                    listing);
        };
    }

    private boolean callsItself(MethodNode method, MethodInsnNode call) {
        return call.owner.equals(type.name) && call.name.equals(method.name) && call.desc.equals(method.desc);
    }

    private static int slotsOn(Frame<BasicValue> frame) {
        int slots = 0;
        for (int i = 0; i < frame.getStackSize(); i++) {
            slots += frame.getStack(i).getSize();
        }
        return slots;
    }

    private static @Nullable CallKind kindOf(AbstractInsnNode instruction) {
        return switch (instruction.getOpcode()) {
            case Opcodes.INVOKESTATIC -> CallKind.STATIC;
            case Opcodes.INVOKESPECIAL -> CallKind.SPECIAL;
            case Opcodes.INVOKEVIRTUAL -> CallKind.VIRTUAL;
            case Opcodes.INVOKEINTERFACE -> CallKind.INTERFACE;
            case Opcodes.INVOKEDYNAMIC -> CallKind.DYNAMIC;
            default -> null;
        };
    }
}
