package dev.tenure.agent.jvm;

import com.sun.management.HotSpotDiagnosticMXBean;
import com.sun.management.ThreadMXBean;
import com.sun.management.internal.HotSpotDiagnostic;
import com.sun.management.internal.HotSpotThreadImpl;
import com.sun.management.internal.PlatformMBeanProviderImpl;
import java.lang.management.ClassLoadingMXBean;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.RuntimeMXBean;
import java.util.List;
import jdk.internal.misc.Unsafe;

/**
 * The MXBeans, taken from where the JDK keeps them. {@link ManagementFactory} finds the same ones through a service
 * loader and streams, which costs more than all the rest of the agent's start.
 */
public final class Management {
    static {
        // These load the two native libraries, in an application that has used no MXBean.
        Unsafe.getUnsafe().ensureClassInitialized(ManagementFactory.class);
        Unsafe.getUnsafe().ensureClassInitialized(PlatformMBeanProviderImpl.class);
    }

    static final RuntimeMXBean RUNTIME = (RuntimeMXBean) get("getRuntimeMXBean");
    public static final ClassLoadingMXBean CLASSES = (ClassLoadingMXBean) get("getClassLoadingMXBean");
    public static final ThreadMXBean THREADS = threads();
    public static final HotSpotDiagnosticMXBean FLAGS = new HotSpotDiagnostic();

    private Management() {}

    @SuppressWarnings("unchecked")
    public static List<GarbageCollectorMXBean> collectors() {
        return (List<GarbageCollectorMXBean>) get("getGarbageCollectorMXBeans");
    }

    @SuppressWarnings("unchecked")
    static List<MemoryPoolMXBean> pools() {
        return (List<MemoryPoolMXBean>) get("getMemoryPoolMXBeans");
    }

    private static ThreadMXBean threads() {
        try {
            return (ThreadMXBean) HotSpotThreadImpl.class.getConstructors()[0].newInstance(get("getVMManagement"));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("no MXBean of threads", e);
        }
    }

    /** By reflection, as javac has a warning for this package that cannot be suppressed. */
    private static Object get(String getter) {
        try {
            return Class.forName("sun.management.ManagementFactoryHelper")
                    .getMethod(getter)
                    .invoke(null);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("no " + getter, e);
        }
    }
}
