package dev.tenure.meter;

import dev.tenure.meter.Measurement.Slot;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;

/**
 * Asks the JVM that it runs in how it lays out a class. On JDK 9 or later, {@code java.lang} and
 * {@code jdk.internal.misc} must be open to this class.
 *
 * <p>JOL's own way to ask fails on records and lambdas, and misses the fields that reflection hides.
 */
public final class ObjectMeter {
    private final Instrumentation instrumentation;
    private final Object unsafe;
    private final Method fieldOffset;
    private final Method indexScale;
    private final Method unfilteredFields;
    private final int headerBytes;
    private final int referenceBytes;
    private final int alignment;

    public ObjectMeter(Instrumentation instrumentation) throws ReflectiveOperationException {
        this.instrumentation = instrumentation;
        boolean java8 = javaVersion().startsWith("1.");
        Class<?> type = Class.forName(java8 ? "sun.misc.Unsafe" : "jdk.internal.misc.Unsafe");
        Field instance = type.getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        unsafe = instance.get(null);
        fieldOffset = type.getMethod("objectFieldOffset", Field.class);
        indexScale = type.getMethod("arrayIndexScale", Class.class);
        unfilteredFields = Class.class.getDeclaredMethod("getDeclaredFields0", boolean.class);
        unfilteredFields.setAccessible(true);

        headerBytes = (int) offsetOf(Byte.class.getDeclaredField("value"));
        referenceBytes = (Integer) indexScale.invoke(unsafe, Object[].class);
        long empty = instrumentation.getObjectSize(new byte[0]);
        long larger = empty;
        for (int length = 1; larger == empty; length++) {
            larger = instrumentation.getObjectSize(new byte[length]);
        }
        alignment = (int) (larger - empty);
    }

    /**
     * Measures a class. Making an instance runs the static initialiser, so one is made only if that has run already,
     * or if the caller has taken it out.
     */
    public Measurement ofClass(Class<?> type, boolean mayInitialise) throws ReflectiveOperationException {
        List<Slot> slots = new ArrayList<>();
        long end = headerBytes;
        for (Field field : instanceFields(type)) {
            Slot slot = new Slot(
                    field.getDeclaringClass().getName(),
                    field.getName(),
                    field.getType().getTypeName(),
                    offsetOf(field),
                    bytesOf(field.getType()));
            slots.add(slot);
            end = Math.max(end, slot.offset + slot.bytes);
        }
        boolean sized = !Modifier.isAbstract(type.getModifiers()) && (mayInitialise || isInitialised(type));
        long size = aligned(end);
        if (sized) {
            // Unsafe refuses to make a Class. That of a primitive has no static fields to add to its size.
            size = instrumentation.getObjectSize(type == Class.class ? int.class : call("allocateInstance", type));
        }
        return measurement(type, size, sized, slots);
    }

    public Measurement ofArray(Class<?> type, int length) throws ReflectiveOperationException {
        long base = ((Number) call("arrayBaseOffset", type)).longValue();
        Class<?> element = type.getComponentType();
        Slot elements =
                new Slot(type.getTypeName(), "elements", element.getTypeName(), base, (long) length * bytesOf(element));
        List<Slot> slots = new ArrayList<>();
        slots.add(elements);
        return measurement(type, aligned(base + elements.bytes), true, slots);
    }

    /** The fields of a class and its superclasses that each instance has, those hidden from reflection too. */
    public List<Field> instanceFields(Class<?> type) throws ReflectiveOperationException {
        List<Field> fields = new ArrayList<>();
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            for (Field field : declaredFields(owner)) {
                if (!Modifier.isStatic(field.getModifiers())) {
                    fields.add(field);
                }
            }
        }
        return fields;
    }

    public Field[] declaredFields(Class<?> type) throws ReflectiveOperationException {
        return (Field[]) unfilteredFields.invoke(type, false);
    }

    public long offsetOf(Field field) throws ReflectiveOperationException {
        return (Long) fieldOffset.invoke(unsafe, field);
    }

    public boolean isInitialised(Class<?> type) throws ReflectiveOperationException {
        return !(Boolean) call("shouldBeInitialized", type);
    }

    public int referenceBytes() {
        return referenceBytes;
    }

    private int bytesOf(Class<?> type) throws ReflectiveOperationException {
        return type.isPrimitive()
                ? (Integer) indexScale.invoke(unsafe, Array.newInstance(type, 0).getClass())
                : referenceBytes;
    }

    private long aligned(long bytes) {
        return (bytes + alignment - 1) / alignment * alignment;
    }

    private Object call(String method, Class<?> argument) throws ReflectiveOperationException {
        return unsafe.getClass().getMethod(method, Class.class).invoke(unsafe, argument);
    }

    private Measurement measurement(Class<?> type, long size, boolean sized, List<Slot> slots) {
        return new Measurement(
                javaVersion(), type.getTypeName(), headerBytes, referenceBytes, alignment, size, sized, slots);
    }

    private static String javaVersion() {
        return System.getProperty("java.version");
    }
}
