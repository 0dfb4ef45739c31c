package dev.tenure.agent.jvm;

import dev.tenure.agent.AgentException;
import java.lang.reflect.Method;

/** Runs the JVM's diagnostic commands from inside it, without the MBean server, whose start has side effects. */
public final class DiagnosticCommands {
    private DiagnosticCommands() {}

    public static String run(String command) {
        try {
            // These load the native libraries, in an application that has used no MXBean.
            Class.forName("java.lang.management.ManagementFactory");
            Class.forName("com.sun.management.internal.PlatformMBeanProviderImpl");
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
