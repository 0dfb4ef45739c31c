package dev.tenure.agent.jvmti;

import java.util.function.ObjLongConsumer;
import jdk.internal.vm.annotation.DontInline;
import org.jspecify.annotations.Nullable;

/**
 * The part of the agent that stays in a JVM for good, because a native callback may still be in flight when the agent
 * detaches. A later attach finds it and uses it again, so its members must not change between releases.
 *
 * <p>The build moves it to {@code jdk.internal.misc}, where the boot loader holds it and the application cannot reach
 * it. It knows only the JDK's types, and has no nested class.
 */
public abstract class TenureNative {
    /** Set once the native library is loaded. */
    public static volatile @Nullable TenureNative loaded;

    /** Takes each object that the JVM samples, with its size. */
    public static volatile @Nullable ObjLongConsumer<Object> sink;

    private static boolean claimed;

    /** The JVMTI environment. */
    public long environment;

    /** The function that JVMTI calls, which leads to {@link #sampled}. */
    public long onSample;

    protected TenureNative() {}

    /** A JVM has one recording at a time, whichever copy of the agent makes it. Returns false if it has one already. */
    public static synchronized boolean claim() {
        boolean free = !claimed;
        claimed = true;
        return free;
    }

    public static synchronized void release() {
        claimed = false;
    }

    /** Calls a C function of up to four integers or pointers. */
    public abstract long call(long function, long first, long second, long third, long fourth);

    /** The JNI environment of the calling thread. */
    public abstract long jni();

    /** A new JNI weak global reference; 0 if there is no memory for it. */
    public abstract long weakHandle(Object object);

    /** The address of a symbol in a library that is already loaded; 0 if there is none. */
    public abstract long symbol(String library, String name);

    /** JVMTI's SampledObjectAlloc, which runs inside the allocation. JNI turns one handle back into its object. */
    public final void sampled(long jvmti, long jni, long thread, Object object, long type, long size) {
        ObjLongConsumer<Object> to = sink;
        // A native thread that is attaching has no Thread yet, and asking for it would crash the JVM.
        if (to != null && thread != 0) {
            try {
                deliver(to, object, size);
            } catch (VirtualMachineError | LinkageError | RuntimeException e) {
                // The stack or the heap ran out. The sample is lost, and the application goes on as without us.
            }
        }
    }

    /** If it were inlined, C2 on JDK 21 would load the current thread before the check that there is one. */
    @DontInline
    private static void deliver(ObjLongConsumer<Object> to, Object object, long size) {
        to.accept(object, size);
    }
}
