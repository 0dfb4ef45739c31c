package dev.tenure.demo.lab;

import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;

/**
 * An instance refers to its class, a class to its loader, and a loader to all of its classes. So any one of the three
 * keeps a class in metaspace.
 *
 * <p>Run as it is. With {@code -XX:+UseG1GC -XX:+ExplicitGCInvokesConcurrent} a concurrent cycle does the work, unless
 * you add {@code -XX:-ClassUnloadingWithConcurrentMark}.
 */
public final class ClassUnloading {
    private static Object held;

    public static void main(String[] args) throws ReflectiveOperationException {
        for (String what : new String[] {"instance", "loader", "class", "nothing"}) {
            WeakReference<Class<?>> probe = loadAndHold(what);
            long before = ManagementFactory.getClassLoadingMXBean().getUnloadedClassCount();
            // A concurrent cycle looks only at old, so the class must first be promoted.
            System.gc();
            System.gc();
            long unloaded = ManagementFactory.getClassLoadingMXBean().getUnloadedClassCount() - before;
            Report.say("holding " + what, probe.get() == null && unloaded > 0 ? "unloaded" : "kept");
        }
    }

    private static WeakReference<Class<?>> loadAndHold(String what) throws ReflectiveOperationException {
        Class<?> type = OneClassLoader.newClass();
        switch (what) {
            case "instance":
                held = type.getConstructor().newInstance();
                break;
            case "loader":
                held = type.getClassLoader();
                break;
            default:
                held = what.equals("class") ? type : null;
        }
        return new WeakReference<>(type);
    }
}
