package dev.tenure.agent.instrument;

import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the parameter names of one batch of classes through their retransformation. JDK 17 leaves them out of the class
 * file that it rebuilds for transformers, so they would be gone for good, and Spring binds arguments by them. This must
 * be the last transformer.
 */
final class ParameterNameKeeper implements ClassFileTransformer {
    private static final boolean JVM_DROPS_THEM = Runtime.version().feature() < 21;

    private final Thread owner = Thread.currentThread();
    private final Map<Class<?>, ParameterNames> names = new HashMap<>();
    private final List<Class<?>> mismatched = new ArrayList<>();

    /** Reads the names before the class changes. Returns false if they are unknown, so that it must be left alone. */
    boolean remember(Class<?> type) {
        // The JDK is compiled without names, but the constructor of a record always has them.
        if (!JVM_DROPS_THEM
                || (type.getClassLoader() == null && type.getModule().isNamed() && !type.isRecord())) {
            return true;
        }
        try {
            // The file comes first, because reflection loads classes into the application.
            byte[] classFile = AllocationTransformer.classFile(type);
            if (classFile != null) {
                names.put(type, ParameterNames.read(classFile));
                return true;
            }
        } catch (IOException | RuntimeException | LinkageError e) {
            // Reflection needs no file.
        }
        return reflect(type);
    }

    private boolean reflect(Class<?> type) {
        try {
            names.put(type, ParameterNames.reflect(type));
            return true;
        } catch (RuntimeException | LinkageError e) {
            return false;
        }
    }

    boolean isNeeded() {
        return !names.isEmpty();
    }

    /** The class whose names did not fit it, which made the last retransformation fail; null if there was none. */
    @Nullable
    Class<?> takeMismatched() {
        return mismatched.isEmpty() ? null : mismatched.remove(0);
    }

    /** Asks the class itself for the names that its file got wrong. Returns false if it must be left alone. */
    boolean rememberAgain(Class<?> type) {
        ParameterNames wrong = names.remove(type);
        return wrong != null && !wrong.certain && reflect(type);
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public byte @Nullable [] transform(
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] classFile) {
        ParameterNames known = redefined != null && Thread.currentThread() == owner ? names.get(redefined) : null;
        if (known == null) {
            return null;
        }
        byte[] complete = known.addTo(classFile);
        if (complete == null) {
            // A transformer's exception is ignored. Only a broken class file makes the JVM keep the class as it is.
            mismatched.add(redefined);
            return new byte[1];
        }
        return complete == classFile ? null : complete;
    }
}
