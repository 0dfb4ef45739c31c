package dev.tenure.agent.instrument;

import dev.tenure.recording.event.Skipped;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The allocation of a constructor reference, such as {@code Node::new}, is in a hidden class. Such a class can get
 * probes only before it is defined, so those that an attach finds can only be reported.
 */
public final class HiddenClasses {
    /** The JDK's class through which all hidden classes are defined; null if this JDK has none that the agent knows. */
    static final @Nullable Class<?> DEFINER = definer();

    /** Every lambda calls the first constructor, a serializable one has the next two, and builders probe themselves. */
    private static final Set<String> NO_LOSS = Set.of(
            "java/lang/Object",
            "java/lang/invoke/SerializedLambda",
            "java/io/NotSerializableException",
            "java/lang/StringBuilder",
            "java/lang/StringBuffer");

    private static final String POOL_PACKAGE = "jdk.internal.reflect";

    private final Method poolOf = Class.class.getDeclaredMethod("getConstantPool");
    private final Method size = poolOf.getReturnType().getMethod("getSize");
    private final Method tagAt = poolOf.getReturnType().getMethod("getTagAt", int.class);
    private final Method memberAt = poolOf.getReturnType().getMethod("getMemberRefInfoAt", int.class);

    private HiddenClasses() throws NoSuchMethodException {
        poolOf.setAccessible(true);
    }

    private static @Nullable Class<?> definer() {
        // It is an anonymous class, whose number differs between releases.
        for (int number = 1; number <= 2; number++) {
            Class<?> type = Class.forName(Object.class.getModule(), "java.lang.System$" + number);
            for (Class<?> implemented : type == null ? new Class<?>[0] : type.getInterfaces()) {
                if (implemented.getName().endsWith(".JavaLangAccess")) {
                    return type;
                }
            }
        }
        return null;
    }

    /** The constructors that loaded hidden classes call without a probe, the application's before the JDK's. */
    public static List<Skipped> unprobed(Instrumentation instrumentation) {
        Map<String, Set<Module>> exports = Map.of(POOL_PACKAGE, Set.of(HiddenClasses.class.getModule()));
        instrumentation.redefineModule(Object.class.getModule(), Set.of(), exports, Map.of(), Set.of(), Map.of());
        // Of names, as on JDK 17 a record's equals would hold the agent's class loader for good.
        Set<String> inApplication = new LinkedHashSet<>();
        Set<String> inJdk = new LinkedHashSet<>();
        List<Skipped> skipped = new ArrayList<>();
        try {
            HiddenClasses reader = new HiddenClasses();
            for (Class<?> type : instrumentation.getAllLoadedClasses()) {
                ClassLoader loader = type.getClassLoader();
                if (type.isHidden()
                        && !type.isArray()
                        && AllocationTransformer.covers(loader, type.getName().replace('.', '/'))) {
                    (loader == null ? inJdk : inApplication).addAll(reader.unprobedIn(type));
                }
            }
        } catch (ReflectiveOperationException | RuntimeException e) {
            skipped.add(new Skipped("constructor references", "those from before the attach cannot get probes"));
        }
        inApplication.addAll(inJdk);
        for (String name : inApplication) {
            skipped.add(
                    new Skipped(name, "a constructor reference that was made before the attach cannot get a probe"));
        }
        return skipped;
    }

    /** A hidden class has no file, so its constant pool is read from the JVM. That loads no class. */
    private List<String> unprobedIn(Class<?> type) throws ReflectiveOperationException {
        Object pool = poolOf.invoke(type);
        List<String> found = new ArrayList<>();
        for (int index = (int) size.invoke(pool) - 1; index > 0; index--) {
            if (isMethodReference(pool, index)) {
                String[] ownerAndName = (String[]) memberAt.invoke(pool, index);
                if (ownerAndName[0].equals(Probe.CLASS)) {
                    return List.of();
                }
                if (ownerAndName[1].equals("<init>") && !NO_LOSS.contains(ownerAndName[0])) {
                    found.add(ownerAndName[0].replace('/', '.') + "::new of " + host(type));
                }
            }
        }
        return found;
    }

    private boolean isMethodReference(Object pool, int index) throws IllegalAccessException {
        try {
            return tagAt.invoke(pool, index).toString().equals("METHODREF");
        } catch (InvocationTargetException e) {
            // The JDK has no name for the tags of newer kinds of constant.
            return false;
        }
    }

    /** The class that has the reference in its source. */
    private static String host(Class<?> type) {
        String name = type.getName();
        int suffix = name.indexOf("$$Lambda");
        return name.substring(0, suffix >= 0 ? suffix : name.indexOf('/'));
    }
}
