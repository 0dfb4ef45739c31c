package dev.tenure.agent.instrument;

import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/**
 * Avoids a deadlock between class file transformers and {@code -Djdk.tracePinnedThreads}, on JDK 21 to 23.
 *
 * <p>The JDK prints the trace while the virtual thread is half unmounted. With any transformer registered, a thread
 * that loads a class waits until no virtual thread is in that state. If the printing needs the same class, each waits
 * for the other, and soon every thread does. So a trace is printed to nowhere first, which loads all that it needs.
 */
public final class PinnedThreadTraces {
    private PinnedThreadTraces() {}

    /**
     * Call it before registering a transformer. It does nothing in a JVM that traces no pinned threads. It is
     * synchronized because a frame that holds a monitor takes the printing down its usual path.
     */
    public static synchronized void prepare() {
        Module base = Object.class.getModule();
        Class<?> printer = System.getProperty("jdk.tracePinnedThreads") == null
                ? null
                : Class.forName(base, "java.lang.PinnedThreadPrinter");
        if (printer == null) {
            return;
        }
        try {
            for (Method method : printer.getDeclaredMethods()) {
                if (method.getName().equals("printStackTrace") && !Modifier.isPrivate(method.getModifiers())) {
                    method.setAccessible(true);
                    method.invoke(null, arguments(method));
                }
            }
            // Only a virtual thread's write to the real stream would load this one.
            Class.forName(base, "jdk.internal.misc.Blocker$ForkJoinPools");
        } catch (ReflectiveOperationException | RuntimeException e) {
            // This JDK prints in another way. Recording works all the same, with the risk that any agent brings.
        }
    }

    /** The stream, in later updates the reason for pinning, and whether to print all frames. */
    private static Object[] arguments(Method method) {
        Class<?>[] types = method.getParameterTypes();
        Object[] arguments = new Object[types.length];
        arguments[0] = new PrintStream(OutputStream.nullOutputStream());
        for (int i = 1; i < types.length; i++) {
            arguments[i] = types[i].isEnum() ? types[i].getEnumConstants()[0] : true;
        }
        return arguments;
    }
}
