package dev.tenure.agent.instrument;

import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/** The few places, nearly all in the JDK, that call the probe at a method's entry or exit, and not at an allocation. */
final class JdkHooks implements Opcodes {
    /** The loader, the lookup class, the name, the class file, the domain, whether to initialise, flags and data. */
    private static final String DEFINE_CLASS = "(Ljava/lang/ClassLoader;Ljava/lang/Class;Ljava/lang/String;[B"
            + "Ljava/security/ProtectionDomain;ZILjava/lang/Object;)Ljava/lang/Class;";

    private JdkHooks() {}

    /** For the method at this offset; null for nearly all. */
    static @Nullable Insertion in(Code code, int method) {
        ClassFile file = code.file;
        int owner = file.header + 2;
        int name = method + 2;
        if ((file.readUnsignedShort(method) & ACC_STATIC) != 0) {
            return null;
        }
        if (file.textIs(name, "<init>") && Allocators.isBuilder(file, owner)) {
            // Before the final return.
            return new Insertion(code.length - 1, new byte[] {Code.ALOAD_0}, Probe.INSTANCE);
        }
        if (file.textIs(name, "toString") && Allocators.isBuilder(file, owner)) {
            return Insertion.atEntry(Probe.BUILT);
        }
        if (Allocators.isClone(file, name)) {
            return Insertion.atEntry(Probe.CLONE_OVERRIDDEN);
        }
        if (file.textIs(name, "defineClass")
                && file.textIs(name + 2, DEFINE_CLASS)
                && file.getClassName().startsWith("java/lang/System$")) {
            byte[] arguments = {NOP, Code.ALOAD_0 + 1, Code.ALOAD_0 + 3, ALOAD, 4, ILOAD, 7};
            return new Insertion(0, arguments, Probe.DEFINING, new byte[] {ASTORE, 4}, /* takesJumps= */ false);
        }
        return null;
    }
}
