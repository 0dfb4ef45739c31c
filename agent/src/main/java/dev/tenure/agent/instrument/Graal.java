package dev.tenure.agent.instrument;

import dev.tenure.agent.AgentException;
import dev.tenure.agent.jvm.JvmDescription;

/**
 * The probes rely on how C2 inlines and removes objects. Graal's partial escape analysis does both differently, so
 * a recording would not show the program as it runs without the agent.
 */
public final class Graal {
    private Graal() {}

    /** Throws {@link AgentException} if Graal is this JVM's compiler. */
    public static void refuse() {
        if (mayBeInUse() && (isOn("UseJVMCICompiler") || isOn("UseGraalJIT"))) {
            throw new AgentException("the probes do not work with the Graal compiler. Use the default sampler:"
                    + " leave out --sampler probes (or sampler=probes).");
        }
    }

    /** Reading a flag loads many classes. The options that GraalVM builds into its image are among the arguments. */
    private static boolean mayBeInUse() {
        for (String argument : JvmDescription.arguments()) {
            if (argument.contains("JVMCI") || argument.contains("Graal")) {
                return true;
            }
        }
        return System.getProperty("java.vendor.version", "").contains("Graal");
    }

    private static boolean isOn(String flag) {
        return JvmDescription.flag(flag).equals("true");
    }
}
