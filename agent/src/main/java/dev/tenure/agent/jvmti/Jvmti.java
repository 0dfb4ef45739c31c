package dev.tenure.agent.jvmti;

import dev.tenure.agent.Unavailable;
import java.util.function.ObjLongConsumer;
import jdk.internal.misc.Unsafe;

/** JVMTI's allocation sampler. The numbers are those of its specification. */
public final class Jvmti {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();

    // Positions in the function table, counted from 1.
    private static final int SET_EVENT_NOTIFICATION_MODE = 2;
    private static final int SET_EVENT_CALLBACKS = 122;
    private static final int ADD_CAPABILITIES = 142;
    private static final int RELINQUISH_CAPABILITIES = 143;
    private static final int SET_HEAP_SAMPLING_INTERVAL = 156;

    private static final int FIRST_EVENT = 50;
    private static final int SAMPLED_OBJECT_ALLOC = 86;

    /** Its bit in the set of capabilities. */
    private static final int CAN_SAMPLE_ALLOCATIONS = 43;

    private static final int CAPABILITIES_BYTES = 16;

    private static final int NOT_AVAILABLE = 98;

    /** The next profiler may rely on it. */
    private static final long DEFAULT_INTERVAL = 512 << 10;

    private final TenureNative natives;

    public Jvmti(TenureNative natives) throws Unavailable {
        this.natives = natives;
        int bytes = (SAMPLED_OBJECT_ALLOC - FIRST_EVENT + 1) * Long.BYTES;
        long callbacks = zeroed(bytes);
        UNSAFE.putLong(callbacks + (long) (SAMPLED_OBJECT_ALLOC - FIRST_EVENT) * Long.BYTES, natives.onSample);
        int error = call(SET_EVENT_CALLBACKS, callbacks, bytes);
        UNSAFE.freeMemory(callbacks);
        if (error != 0) {
            throw new Unavailable("JVMTI takes no callbacks (error " + error + ")");
        }
    }

    /** Takes the JVM's allocation sampler, which only one agent can hold, and gives the sink what it samples. */
    public void startSampling(ObjLongConsumer<Object> sink, long meanBytes) throws Unavailable {
        int error = changeCapability(ADD_CAPABILITIES);
        if (error == NOT_AVAILABLE) {
            throw new Unavailable("another profiler holds the JVM's allocation sampler");
        }
        TenureNative.sink = sink;
        error = error != 0 ? error : call(SET_HEAP_SAMPLING_INTERVAL, meanBytes, 0);
        error = error != 0 ? error : call(SET_EVENT_NOTIFICATION_MODE, 1, SAMPLED_OBJECT_ALLOC);
        if (error != 0) {
            stopSampling();
            throw new Unavailable("the JVM's allocation sampler does not start (JVMTI error " + error + ")");
        }
    }

    /** Each thread takes it up after its next sample. */
    public void setInterval(long meanBytes) {
        call(SET_HEAP_SAMPLING_INTERVAL, meanBytes, 0);
    }

    /** Gives the sampler back. It needs no heap. A callback that has begun may still reach the sink. */
    public void stopSampling() {
        TenureNative.sink = null;
        call(SET_EVENT_NOTIFICATION_MODE, 0, SAMPLED_OBJECT_ALLOC);
        setInterval(DEFAULT_INTERVAL);
        changeCapability(RELINQUISH_CAPABILITIES);
    }

    private int changeCapability(int function) {
        long capabilities = zeroed(CAPABILITIES_BYTES);
        UNSAFE.putLong(capabilities, 1L << CAN_SAMPLE_ALLOCATIONS);
        int error = call(function, capabilities, 0);
        UNSAFE.freeMemory(capabilities);
        return error;
    }

    private int call(int position, long argument, long another) {
        long function = UNSAFE.getLong(UNSAFE.getLong(natives.environment) + (position - 1L) * Long.BYTES);
        return (int) natives.call(function, natives.environment, argument, another, 0);
    }

    private static long zeroed(int bytes) {
        long memory = UNSAFE.allocateMemory(bytes);
        UNSAFE.setMemory(memory, bytes, (byte) 0);
        return memory;
    }
}
