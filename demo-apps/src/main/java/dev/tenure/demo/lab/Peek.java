package dev.tenure.demo.lab;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.IdentityHashMap;
import java.util.Map;

/** Reads what Java hides, through {@code sun.misc.Unsafe}. For lessons only. */
final class Peek {
    private static final Object UNSAFE = unsafe();

    private Peek() {}

    /** The bits of a reference. They change when, and only when, the collector moves the object. */
    static long address(Object object) throws ReflectiveOperationException {
        Object[] holder = {object};
        long offset = (int) method("arrayBaseOffset", Class.class).invoke(UNSAFE, Object[].class);
        boolean compressed = (int) method("arrayIndexScale", Class.class).invoke(UNSAFE, Object[].class) == 4;
        Object bits = method(compressed ? "getInt" : "getLong", Object.class, long.class)
                .invoke(UNSAFE, holder, offset);
        return compressed ? Integer.toUnsignedLong((int) bits) : (long) bits;
    }

    /** How many different arrays hold the characters of these strings. */
    static int backingArrays(String[] strings) throws ReflectiveOperationException {
        Object offset = method("objectFieldOffset", Field.class).invoke(UNSAFE, String.class.getDeclaredField("value"));
        Method read = method("getObject", Object.class, long.class);
        Map<Object, String> arrays = new IdentityHashMap<>();
        for (String string : strings) {
            arrays.put(read.invoke(UNSAFE, string, offset), string);
        }
        return arrays.size();
    }

    private static Method method(String name, Class<?>... parameters) throws NoSuchMethodException {
        return UNSAFE.getClass().getMethod(name, parameters);
    }

    private static Object unsafe() {
        try {
            Field field = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
            field.setAccessible(true);
            return field.get(null);
        } catch (ReflectiveOperationException e) {
            throw Report.notApplicable("This JVM has no sun.misc.Unsafe to read addresses with.");
        }
    }
}
