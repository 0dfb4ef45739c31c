package dev.tenure.agent.footprint;

import dev.tenure.agent.AgentException;
import dev.tenure.agent.control.Call;
import dev.tenure.meter.ArrayName;
import dev.tenure.meter.Measurement;
import dev.tenure.meter.NearNames;
import dev.tenure.meter.ObjectMeter;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import jdk.internal.misc.Unsafe;

/** The requests {@code layout} and {@code footprint}. Neither runs any code of the class that it is about. */
public final class ObjectRequests {
    private ObjectRequests() {}

    /** The arguments are a class or array, and a loader. The answer is one {@link Measurement}, in Base64. */
    public static void layout(Instrumentation instrumentation, Call call) throws IOException {
        ArrayName array = ArrayName.parse(call.argument(0));
        Class<?> type = array != null
                ? array.standIn()
                : LoadedClasses.named(instrumentation, call.argument(0), call.argument(1));
        if (type.isInterface()) {
            throw new AgentException(
                    type.getName() + " is an interface, and has no instances. Name a class that implements it.");
        }
        try {
            ObjectMeter meter = new ObjectMeter(instrumentation);
            Measurement measured =
                    array != null ? meter.ofArray(type, array.length) : meter.ofClass(type, /* mayInitialise= */ false);
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            measured.writeTo(new DataOutputStream(bytes));
            call.row(Base64.getEncoder().encodeToString(bytes.toByteArray()));
        } catch (ReflectiveOperationException e) {
            throw unreadable(type, e);
        }
    }

    /** The arguments are a class, a loader, a field, the most objects and milliseconds, and whether to show strings. */
    public static void footprint(Instrumentation instrumentation, Call call) throws IOException {
        Class<?> type = LoadedClasses.named(instrumentation, call.argument(0), call.argument(1));
        try {
            ObjectMeter meter = new ObjectMeter(instrumentation);
            Field field = staticField(meter, type, call.argument(2));
            if (!meter.isInitialised(field.getDeclaringClass())) {
                throw new AgentException(
                        type.getName() + " has not been initialised, so its fields hold nothing yet. Try again later.");
            }
            Unsafe unsafe = Unsafe.getUnsafe();
            Walk walk = new Walk(
                    instrumentation,
                    meter,
                    new Limits(Long.parseLong(call.argument(3)), Long.parseLong(call.argument(4)), call::isOver));
            walk.from(unsafe.getReference(unsafe.staticFieldBase(field), unsafe.staticFieldOffset(field)));
            walk.report(
                    call,
                    field.getDeclaringClass().getName() + "#" + field.getName(),
                    Boolean.parseBoolean(call.argument(5)));
        } catch (ReflectiveOperationException e) {
            throw unreadable(type, e);
        }
    }

    private static Field staticField(ObjectMeter meter, Class<?> type, String name)
            throws ReflectiveOperationException {
        List<String> holders = new ArrayList<>();
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            for (Field field : meter.declaredFields(owner)) {
                boolean holds = Modifier.isStatic(field.getModifiers())
                        && !field.getType().isPrimitive();
                if (field.getName().equals(name) && !holds) {
                    throw new AgentException(type.getName() + "#" + name + " is "
                            + (field.getType().isPrimitive() ? "a primitive" : "not static")
                            + ". Name a static field that holds an object.");
                } else if (field.getName().equals(name)) {
                    return field;
                } else if (holds) {
                    holders.add(field.getName());
                }
            }
        }
        String near = NearNames.suggestion(name, holders);
        String others = holders.isEmpty()
                ? " It has no static field that holds an object."
                : " Its static fields include " + String.join(", ", holders.subList(0, Math.min(8, holders.size())))
                        + ".";
        throw new AgentException(type.getName() + " has no field " + name + "." + (near.isEmpty() ? others : near));
    }

    private static AgentException unreadable(Class<?> type, ReflectiveOperationException failure) {
        Throwable cause = failure instanceof InvocationTargetException wrapper ? wrapper.getTargetException() : failure;
        return new AgentException(
                "this JVM cannot list the fields of " + type.getName() + " (" + cause
                        + "). 'tenure layout --cp' needs only its class file.",
                cause);
    }
}
