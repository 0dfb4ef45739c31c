package dev.tenure.agent.jvmti;

import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/**
 * JNI's weak global references. One lives outside the heap, so it is never promoted and keeps nothing alive. Under
 * Serial, Parallel and G1 its slot holds the object's plain address, which the collector updates, or clears when the
 * object dies. Reading the slot as native memory does not keep the object alive through a marking, as resolving would.
 */
public final class WeakHandles {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    private static final int DELETE_WEAK_GLOBAL_REF = 227;

    /** The low bits of a handle tell its kind. */
    private static final long TAG = 3;

    private final TenureNative natives;

    // A JNI environment holds for one thread alone.
    private @Nullable Thread deleting;
    private long environment;

    public WeakHandles(TenureNative natives) {
        this.natives = natives;
    }

    /** Returns 0 if there is no memory for it. */
    public long to(Object object) {
        return natives.weakHandle(object);
    }

    /** Where the object is now; 0 once it has died. */
    public static long address(long handle) {
        return UNSAFE.getLongVolatile(null, handle & ~TAG);
    }

    /** For one of the agent's threads at a time. */
    @SuppressWarnings("ReferenceEquality")
    public void delete(long handle) {
        if (deleting != Thread.currentThread()) {
            deleting = Thread.currentThread();
            environment = natives.jni();
        }
        long function = UNSAFE.getLong(UNSAFE.getLong(environment) + (long) DELETE_WEAK_GLOBAL_REF * Long.BYTES);
        natives.call(function, environment, handle, 0, 0);
    }
}
