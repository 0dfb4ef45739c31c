package dev.tenure.agent.instrument;

import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/** The few places in the JDK that call the probe at a method's entry or exit, and not at an allocation. */
final class JdkHooks implements Opcodes {
    /** The time, the collector, the action, the cause and the figures. */
    private static final String NOTIFICATION =
            "(JLjava/lang/String;Ljava/lang/String;Ljava/lang/String;Lcom/sun/management/GcInfo;)V";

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
            return new Insertion(0, new byte[] {NOP}, Probe.BUILT);
        }
        if (file.textIs(name, "dispatchUncaughtException")
                && file.getClassName().equals("java/lang/Thread")) {
            return new Insertion(0, new byte[] {Code.ALOAD_0 + 1}, Probe.UNCAUGHT);
        }
        if (file.textIs(name, "createGCNotification")
                && file.textIs(name + 2, NOTIFICATION)
                && file.getClassName().equals("com/sun/management/internal/GarbageCollectorExtImpl")) {
            return new Insertion(0, new byte[] {Code.ALOAD_0 + 3, ALOAD, 5, ALOAD, 6}, Probe.COLLECTED);
        }
        return null;
    }
}
