package dev.tenure.agent.instrument;

import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/**
 * The JDK's methods that allocate without a bytecode for it, because they are native or because C2 replaces them.
 * Calls of them are probed, and their bodies are not, so that an object counts once however it was compiled.
 */
final class Allocators {
    private record Allocator(String owner, String name, String parameters, Probe probe) {}

    private static final String BUILDER = "java/lang/StringBuilder";
    private static final String BUFFER = "java/lang/StringBuffer";

    private static final Allocator[] ALL = {
        new Allocator("java/util/Arrays", "copyOf", "([Ljava/lang/Object;ILjava/lang/Class;)", Probe.REFERENCES),
        new Allocator("java/util/Arrays", "copyOfRange", "([Ljava/lang/Object;IILjava/lang/Class;)", Probe.REFERENCES),
        new Allocator("java/lang/reflect/Array", "newInstance", "(Ljava/lang/Class;I)", Probe.ANY),
        new Allocator("java/lang/reflect/Array", "newInstance", "(Ljava/lang/Class;[I)", Probe.NESTED),
        new Allocator("java/lang/StringUTF16", "toBytes", "([CII)", Probe.BYTES),
        new Allocator("java/lang/StringUTF16", "newBytesFor", "(I)", Probe.BYTES),
        new Allocator("jdk/internal/misc/Unsafe", "allocateInstance", "(", Probe.INSTANCE),
        new Allocator("jdk/internal/misc/Unsafe", "allocateUninitializedArray0", "(", Probe.ANY),
        new Allocator("jdk/internal/reflect/NativeConstructorAccessorImpl", "newInstance0", "(", Probe.INSTANCE)
    };

    private Allocators() {}

    /**
     * The probe for what this method returns, if it is one of them.
     *
     * @param owner where the index of its class is
     * @param name where the index of its name is, which that of its descriptor follows
     */
    static @Nullable Probe of(ClassFile file, int owner, int name) {
        for (Allocator allocator : ALL) {
            if (file.textIs(name, allocator.name())
                    && file.textIs(file.constant(owner), allocator.owner())
                    && file.text(name + 2).startsWith(allocator.parameters())) {
                return allocator.probe();
            }
        }
        return null;
    }

    /** The probe for what a call returns, if the callee does not count it. */
    static @Nullable Probe afterCall(ClassFile file, int opcode, int method) {
        int name = file.name(method);
        if (isClone(file, name) && opcode != Opcodes.INVOKESTATIC && file.isClassMethod(method)) {
            String owner = file.owner(method);
            if (owner.charAt(0) == '[') {
                return Probe.ofElement(owner.charAt(1));
            }
            // Any other call may reach an override, which has its own probes. That shows only when it runs.
            return opcode == Opcodes.INVOKESPECIAL && owner.equals("java/lang/Object") ? Probe.ANY : Probe.CLONED;
        }
        boolean builds = file.textIs(name, "toString")
                && isBuilder(file, method)
                && file.textIs(name + 2, "()Ljava/lang/String;");
        return builds ? Probe.CONCATENATED : of(file, method, name);
    }

    /** Whether the name whose index is at this offset, and the descriptor after it, are those of Object's clone. */
    static boolean isClone(ClassFile file, int name) {
        return file.textIs(name, "clone") && file.textIs(name + 2, "()Ljava/lang/Object;");
    }

    /**
     * Whether the class whose index is at this offset builds strings. C2 fuses a builder's chain of appends into one
     * allocation, unless something else sees the builder. So a builder is probed in its constructor, which fusing
     * removes, and not after it.
     */
    static boolean isBuilder(ClassFile file, int type) {
        return file.textIs(file.constant(type), BUILDER) || file.textIs(file.constant(type), BUFFER);
    }
}
