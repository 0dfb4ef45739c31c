package dev.tenure.agent.stub;

import java.lang.instrument.Instrumentation;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import org.jspecify.annotations.Nullable;

/** Loads the agent apart from the application. Whatever goes wrong, it prints one line and the application runs. */
public final class AgentStub {
    private AgentStub() {}

    public static void premain(@Nullable String options, Instrumentation instrumentation) {
        try {
            enter("launch", options, instrumentation);
        } catch (Throwable e) {
            boolean forUser =
                    e.getClass() == Refusal.class || e.getClass().getName().endsWith(".AgentException");
            String cause = forUser ? e.getMessage() : "the agent failed to start (" + e + ").";
            System.err.println(("tenure: " + cause + " The application runs unrecorded.").replaceAll("\\p{Cc}", "?"));
        }
    }

    private static void enter(String entry, @Nullable String options, Instrumentation instrumentation)
            throws Throwable {
        String version = System.getProperty("java.specification.version");
        if (version.startsWith("1.") || Integer.parseInt(version) < 17) {
            throw new Refusal("recording needs JDK 17 or later, and this is JDK " + version.replace("1.", "") + ".");
        }
        URL jar = AgentStub.class.getProtectionDomain().getCodeSource().getLocation();
        ClassLoader platform = ClassLoader.getSystemClassLoader();
        while (platform.getParent() != null) {
            platform = platform.getParent();
        }
        try {
            Class.forName("dev.tenure.agent.Agent", true, new URLClassLoader(new URL[] {jar}, platform))
                    .getMethod(entry, String.class, Instrumentation.class)
                    .invoke(null, options == null ? "" : options, instrumentation);
        } catch (InvocationTargetException e) {
            throw e.getTargetException();
        }
    }

    private static final class Refusal extends Exception {
        private static final long serialVersionUID = 1;

        Refusal(String message) {
            super(message);
        }
    }
}
