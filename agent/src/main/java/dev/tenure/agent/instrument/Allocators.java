package dev.tenure.agent.instrument;

import java.util.Map;
import java.util.Set;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/**
 * The JDK's methods that allocate without a bytecode for it, because they are native or because C2 replaces them.
 * Calls of them are probed, and their bodies are not, so that an object counts once however it was compiled.
 */
final class Allocators {
    private static final Map<String, Probe> PROBES = Map.ofEntries(
            Map.entry("java/util/Arrays.copyOf([Ljava/lang/Object;ILjava/lang/Class;)", Probe.REFERENCES),
            Map.entry("java/util/Arrays.copyOfRange([Ljava/lang/Object;IILjava/lang/Class;)", Probe.REFERENCES),
            Map.entry("java/lang/reflect/Array.newInstance(Ljava/lang/Class;I)", Probe.ANY),
            Map.entry("java/lang/reflect/Array.newInstance(Ljava/lang/Class;[I)", Probe.NESTED),
            Map.entry("java/lang/StringUTF16.toBytes([CII)", Probe.array('B')),
            Map.entry("java/lang/StringUTF16.newBytesFor(I)", Probe.array('B')),
            Map.entry("jdk/internal/misc/Unsafe.allocateInstance(Ljava/lang/Class;)", Probe.INSTANCE),
            Map.entry("jdk/internal/misc/Unsafe.allocateUninitializedArray0(Ljava/lang/Class;I)", Probe.ANY),
            Map.entry(
                    "jdk/internal/reflect/NativeConstructorAccessorImpl.newInstance0(Ljava/lang/reflect/Constructor;[Ljava/lang/Object;)",
                    Probe.INSTANCE));

    /** The names of all methods whose calls may be probed. */
    static final Set<String> NAMES = Set.of(
            "copyOf",
            "copyOfRange",
            "newInstance",
            "toBytes",
            "newBytesFor",
            "allocateInstance",
            "allocateUninitializedArray0",
            "newInstance0",
            "clone",
            "toString");

    private Allocators() {}

    /** The probe for what a call of this method returns, if it is one of them. */
    static @Nullable Probe of(String owner, String name, String descriptor) {
        return NAMES.contains(name)
                ? PROBES.get(owner + "." + name + descriptor.substring(0, descriptor.indexOf(')') + 1))
                : null;
    }

    /** The probe for what this call returns, if the callee does not count it. */
    static @Nullable Probe afterCall(int opcode, String owner, String name, String descriptor) {
        if (name.equals("clone") && descriptor.equals("()Ljava/lang/Object;")) {
            if (owner.charAt(0) == '[') {
                return Probe.array(owner.charAt(1));
            }
            // A virtual call may reach an override, which has its own probe.
            return opcode == Opcodes.INVOKESPECIAL && owner.equals("java/lang/Object") ? Probe.ANY : null;
        }
        return isBuilder(owner) && name.equals("toString") ? Probe.CONCATENATED : of(owner, name, descriptor);
    }

    /**
     * C2 fuses a builder's chain of appends into one allocation, unless something else sees the builder. So a
     * builder is probed in its constructor, which fusing removes, and not after it.
     */
    static boolean isBuilder(String type) {
        return type.equals("java/lang/StringBuilder") || type.equals("java/lang/StringBuffer");
    }
}
