package dev.tenure.agent.jvm;

import dev.tenure.agent.AgentException;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Method;

/** Runs the JVM's diagnostic commands from inside it, without the MBean server, whose start has side effects. */
public final class DiagnosticCommands {
    private DiagnosticCommands() {}

    public static String run(String command) {
        // Loads the native library, in an application that has used no MXBean.
        var unused = ManagementFactory.getThreadMXBean();
        try {
            Class<?> type = Class.forName("com.sun.management.internal.DiagnosticCommandImpl");
            Method instance = type.getDeclaredMethod("getDiagnosticCommandMBean");
            Method execute = type.getDeclaredMethod("executeDiagnosticCommand", String.class);
            instance.setAccessible(true);
            execute.setAccessible(true);
            return (String) execute.invoke(instance.invoke(null), command);
        } catch (ReflectiveOperationException e) {
            throw new AgentException(
                    "this JVM does not answer " + command + ", so changing its classes is not known to be safe."
                            + " Record it from its launch.",
                    e);
        }
    }
}
