package dev.tenure.agent;

import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import jdk.internal.misc.Unsafe;

/** Opens the JDK's internals to the agent's own class loader, and defines the classes that stay in the JVM. */
public final class Internals {
    private static final String NATIVE = "jdk.internal.misc.TenureNative";
    private static final String PROBE = "java.lang.TenureProbe";
    private static final String CALL_PROBE = "java.lang.TenureCall";

    private Internals() {}

    /** Must run before all else. */
    public static void open(Instrumentation instrumentation) throws IOException {
        OwnJar.open();
        open(
                instrumentation,
                module("java.base"),
                "java.lang",
                "jdk.internal.access",
                "jdk.internal.loader",
                "jdk.internal.misc",
                "jdk.internal.module",
                "jdk.internal.perf",
                "java.security");
        open(instrumentation, module("jdk.management"), "com.sun.management.internal");
        open(instrumentation, module("java.management"), "sun.management");
        if (!isDefined(NATIVE)) {
            define(NATIVE, OwnJar.classFile(NATIVE));
        }
    }

    private static Module module(String name) {
        Module module = ModuleLayer.boot().findModule(name).orElse(null);
        if (module == null) {
            throw new AgentException("this JVM has not loaded the module " + name
                    + ". Add --add-modules jdk.management to its command, or to jlink's.");
        }
        return module;
    }

    private static void open(Instrumentation instrumentation, Module module, String... packages) {
        Map<String, Set<Module>> opens = new HashMap<>();
        for (String name : packages) {
            opens.put(name, Set.of(Internals.class.getModule()));
        }
        instrumentation.redefineModule(module, Set.of(), Map.of(), opens, Set.of(), Map.of());
    }

    /** Defines the probe of allocations, unless an earlier recording has. */
    public static void defineProbe() {
        if (!isDefined(PROBE)) {
            byte[] probe = OwnJar.classFile(PROBE);
            // It counts by carrier thread, or a hundred thousand virtual threads would drag every counter from core to
            // core. JDK 17, which compiles it, lacks that method.
            boolean byCarrier = Runtime.version().feature() >= 21;
            define(PROBE, byCarrier ? OwnJar.withConstant(probe, "currentThread", "currentCarrierThread") : probe);
        }
    }

    /** Defines the probe of method entry, unless an earlier recording has. */
    public static void defineCallProbe() {
        defineProbe();
        if (!isDefined(CALL_PROBE)) {
            define(CALL_PROBE, OwnJar.classFile(CALL_PROBE));
        }
    }

    private static boolean isDefined(String name) {
        return Class.forName(Object.class.getModule(), name) != null;
    }

    /** In the boot loader. */
    private static void define(String name, byte[] classFile) {
        Unsafe.getUnsafe().defineClass(name, classFile, 0, classFile.length, null, null);
    }
}
