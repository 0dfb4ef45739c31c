package dev.tenure.agent.jvmti;

import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;

/**
 * Binds the few entry points of jffi's native library that the agent needs. JNI finds them by the name of their class,
 * so {@link NativeLibrary} defines this one as {@code com.kenai.jffi.Foreign}, and nothing else may mention it.
 *
 * <p>jffi's own Java classes are not used: they start {@code java.util.logging}, the security providers and a thread,
 * before the application has chosen its settings for those.
 */
public final class Foreign extends TenureNative {
    // jffi's constants.
    private static final int VOID = 0;
    private static final int LONG = 12;
    private static final int NO_ERRNO = 2;
    private static final int LAZY = 1;

    private static final int JNI_1_8 = 0x00010008;
    private static final int JVMTI_11 = 0x300b0000;

    // Indexes in the function tables of the JavaVM and of a JNI environment.
    private static final int GET_ENV = 6;
    private static final int NEW_WEAK_GLOBAL_REF = 226;

    private final long fourArguments;

    /** Loads the library from this file. */
    public Foreign(String library) throws NoSuchMethodException {
        System.load(library);
        fourArguments = context(LONG, 4);
        environment = environment(JVMTI_11);
        onSample = closure(VOID, "sampled", long.class, long.class, long.class, Object.class, long.class, long.class);

        // Only a native method is given a handle for a Java object, so one is made that leads back to Java.
        long method = allocateMemory(3L * Long.BYTES, true);
        putLong(method, text("newWeakHandle"));
        putLong(method + Long.BYTES, text("(Ljava/lang/Object;)J"));
        putLong(method + 2L * Long.BYTES, closure(LONG, "weaken", long.class, long.class, long.class));
        if (registerNatives(Foreign.class, method, 1) != 0) {
            throw new UnsatisfiedLinkError("cannot register a native method");
        }
    }

    @Override
    public long call(long function, long first, long second, long third, long fourth) {
        return invokeL4NoErrno(fourArguments, function, first, second, third, fourth);
    }

    @Override
    public long jni() {
        return environment(JNI_1_8);
    }

    @Override
    public long weakHandle(Object object) {
        return newWeakHandle(object);
    }

    @Override
    public long symbol(String library, String name) {
        try {
            return dlsym(dlopen(library, LAZY), name);
        } catch (UnsatisfiedLinkError e) {
            return 0;
        }
    }

    /** The body of {@link #newWeakHandle}. */
    public long weaken(long jni, long type, long handle) {
        return call(function(jni, NEW_WEAK_GLOBAL_REF), jni, handle, 0, 0);
    }

    /** Returns 0 if the JVM has no such interface. */
    private long environment(int version) {
        long vm = getJavaVM();
        long result = allocateMemory(Long.BYTES, true);
        long environment = (int) call(function(vm, GET_ENV), vm, result, version, 0) == 0 ? getLong(result) : 0;
        freeMemory(result);
        return environment;
    }

    private static long function(long table, int index) {
        return getLong(getLong(table) + (long) index * Long.BYTES);
    }

    /** A C function that calls a public method of this object. It is never freed. */
    private long closure(int result, String name, Class<?>... parameters) throws NoSuchMethodException {
        Method method = Foreign.class.getMethod(name, parameters);
        return getLong(closureMagazineGet(newClosureMagazine(context(result, parameters.length), method, true), this));
    }

    private long context(int result, int parameterCount) {
        long[] parameters = new long[parameterCount];
        for (int i = 0; i < parameterCount; i++) {
            parameters[i] = lookupBuiltinType(LONG);
        }
        return newCallContext(lookupBuiltinType(result), parameters, NO_ERRNO | parameterCount << 16);
    }

    private static long text(String ascii) {
        byte[] bytes = ascii.getBytes(StandardCharsets.US_ASCII);
        long address = allocateMemory(bytes.length + 1L, true);
        for (int i = 0; i < bytes.length; i++) {
            putByte(address + i, bytes[i]);
        }
        return address;
    }

    private static native long newWeakHandle(Object object);

    private static native long invokeL4NoErrno(
            long context, long function, long first, long second, long third, long fourth);

    private static native long allocateMemory(long bytes, boolean clear);

    private static native void freeMemory(long address);

    private static native long getLong(long address);

    private static native void putLong(long address, long value);

    private static native void putByte(long address, byte value);

    private static native long dlopen(String library, int flags);

    private static native long dlsym(long library, String name);

    private native long getJavaVM();

    private native long lookupBuiltinType(int type);

    private native long newCallContext(long result, long[] parameters, int flags);

    private native long newClosureMagazine(long context, Method method, boolean primitiveParameters);

    private native long closureMagazineGet(long magazine, Object target);

    private native int registerNatives(Class<?> type, long methods, int count);
}
