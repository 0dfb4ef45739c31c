package dev.tenure.inspector.launch;

import com.kenai.jffi.Function;
import com.kenai.jffi.HeapInvocationBuffer;
import com.kenai.jffi.Invoker;
import com.kenai.jffi.LastError;
import com.kenai.jffi.Library;
import com.kenai.jffi.MemoryIO;
import com.kenai.jffi.Type;
import java.util.Arrays;
import java.util.List;

/** Calls functions of the C library. The few bytes that their arguments take are never freed. */
final class Libc {
    static {
        // Otherwise jffi uses sun.misc.Unsafe, of which JDK 24 and later warn.
        System.setProperty("jffi.unsafe.disabled", "true");
    }

    private static final MemoryIO MEMORY = MemoryIO.getInstance();

    private Libc() {}

    /** Calls a function that returns an int. Its arguments are ints or pointers, which travel in the same registers. */
    static int call(String name, long... arguments) {
        long address = Library.getDefault().getSymbolAddress(name);
        if (address == 0) {
            throw new UnsatisfiedLinkError("the C library has no " + name);
        }
        Type[] types = new Type[arguments.length];
        Arrays.fill(types, Type.POINTER);
        Function function = new Function(address, Type.SINT, types);
        HeapInvocationBuffer buffer = new HeapInvocationBuffer(function);
        Arrays.stream(arguments).forEach(buffer::putAddress);
        return Invoker.getInstance().invokeInt(function, buffer);
    }

    static int errno() {
        return LastError.getInstance().get();
    }

    /** The memory is zeroed. */
    static long allocate(long bytes) {
        return MEMORY.allocateMemory(bytes, /* clear= */ true);
    }

    static int intAt(long address) {
        return MEMORY.getInt(address);
    }

    static long string(byte[] bytes) {
        long address = allocate(bytes.length + 1L);
        MEMORY.putByteArray(address, bytes, 0, bytes.length);
        return address;
    }

    /** An array that ends with a null pointer. */
    static long strings(List<byte[]> strings) {
        long array = allocate((strings.size() + 1L) * Long.BYTES);
        for (int i = 0; i < strings.size(); i++) {
            MEMORY.putAddress(array + (long) i * Long.BYTES, string(strings.get(i)));
        }
        return array;
    }
}
