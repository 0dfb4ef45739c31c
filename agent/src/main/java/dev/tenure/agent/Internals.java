package dev.tenure.agent;

import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.invoke.MethodHandles;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Opens the JDK's internals to the agent's own class loader, and defines the probe. Must run before all else. */
public final class Internals {
    private static final String PROBE = "java.lang.TenureProbe";
    private static final String CALL_PROBE = "java.lang.TenureCall";

    private Internals() {}

    public static void open(Instrumentation instrumentation) throws IOException {
        OwnJar.open();
        open(
                instrumentation,
                module("java.base"),
                "java.lang",
                "jdk.internal.loader",
                "jdk.internal.misc",
                "jdk.internal.perf");
        open(instrumentation, module("jdk.management"), "com.sun.management.internal");
        open(instrumentation, module("java.management"), "sun.management");
        if (Class.forName(Object.class.getModule(), PROBE) == null) {
            define(PROBE, Runtime.version().feature() >= 21);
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

    /** Defines the probe of method entry, unless an earlier recording has. */
    static void defineCallProbe() {
        if (Class.forName(Object.class.getModule(), CALL_PROBE) == null) {
            define(CALL_PROBE, /* byCarrier= */ false);
        }
    }

    private static void define(String name, boolean byCarrier) {
        try {
            byte[] probe = OwnJar.classFile(name);
            MethodHandles.privateLookupIn(Object.class, MethodHandles.lookup())
                    .defineClass(byCarrier ? byCarrier(probe) : probe);
        } catch (IllegalAccessException e) {
            throw new AgentException("this JVM does not let the agent define its probe. Use a HotSpot JDK.", e);
        }
    }

    /**
     * Makes the probe count by carrier thread, or a hundred thousand virtual threads would drag every counter from core
     * to core. JDK 17, which compiles it, lacks that method, so the constant is replaced: its length, then its text.
     */
    private static byte[] byCarrier(byte[] probe) {
        return new String(probe, StandardCharsets.ISO_8859_1)
                .replace("\0\15currentThread", "\0\24currentCarrierThread")
                .getBytes(StandardCharsets.ISO_8859_1);
    }
}
