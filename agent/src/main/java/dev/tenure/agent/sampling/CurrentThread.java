package dev.tenure.agent.sampling;

import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/** Reads the current thread's fields directly, as a subclass of {@link Thread} may override the getters. */
final class CurrentThread {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    private static final long ID = UNSAFE.objectFieldOffset(Thread.class, "tid");
    private static final long NATIVE_THREAD = UNSAFE.objectFieldOffset(Thread.class, "eetop");
    private static final @Nullable Class<?> VIRTUAL =
            Class.forName(Object.class.getModule(), "java.lang.VirtualThread");
    private static final long CARRIER = VIRTUAL == null ? 0 : UNSAFE.objectFieldOffset(VIRTUAL, "carrierThread");

    private CurrentThread() {}

    /** The address of the JVM's record of the platform thread; 0 if there is none. */
    static long nativeAddress() {
        return ofPlatformThread(NATIVE_THREAD);
    }

    /** The id of the platform thread; 0 if there is none. */
    static long platformId() {
        return ofPlatformThread(ID);
    }

    /** A virtual thread allocates in its carrier's buffer. */
    private static long ofPlatformThread(long field) {
        Object thread = Thread.currentThread();
        if (thread.getClass() == VIRTUAL) {
            thread = UNSAFE.getReference(thread, CARRIER);
        }
        return thread == null ? 0 : UNSAFE.getLong(thread, field);
    }
}
