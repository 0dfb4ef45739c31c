package dev.tenure.agent.stub;

import dev.tenure.protocol.Places;
import java.io.File;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.security.AllPermission;
import java.security.CodeSource;
import java.security.PermissionCollection;
import java.security.Permissions;
import org.jspecify.annotations.Nullable;

/** Loads the agent apart from the application. Whatever goes wrong, it prints one line and the application runs. */
public final class AgentStub {
    private AgentStub() {}

    public static void premain(@Nullable String options, Instrumentation instrumentation) {
        try {
            enter(
                    "launch",
                    AgentStub.class.getProtectionDomain().getCodeSource().getLocation(),
                    options,
                    instrumentation);
        } catch (Throwable e) {
            System.err.println(
                    ("tenure: " + cause(e) + " The application runs unrecorded.").replaceAll("\\p{Cc}", "?"));
        }
    }

    /** The argument is the directory where the command staged the jars. A failure is left there, and not printed. */
    public static void agentmain(String staged, Instrumentation instrumentation) {
        File agent = new File(staged, Places.AGENT_JAR);
        try {
            // The JVM put the stub's jar on the class path, to open when it next misses a class. Missing one now, with
            // the jar gone, makes it drop that entry, and not open whatever somebody puts there later.
            new File(staged, Places.STUB_JAR).delete();
            ClassLoader.getSystemResource(Places.STUB_JAR);
            enter("attach", agent.toURI().toURL(), null, instrumentation);
            agent.delete();
            new File(staged).delete();
        } catch (Throwable e) {
            try {
                Files.write(Paths.get(staged, Places.FAILURE), cause(e).getBytes(StandardCharsets.UTF_8));
            } catch (Throwable unwritable) {
                // The command will find that no agent answers.
            }
        }
    }

    /** The exceptions of Tenure's own classes carry a sentence for the user. */
    private static String cause(Throwable e) {
        boolean forUser = e.getClass().getName().matches("dev\\.tenure\\.(agent|recording)\\..*");
        return forUser ? String.valueOf(e.getMessage()) : "the agent failed to start (" + e + ").";
    }

    private static void enter(String entry, URL jar, @Nullable String options, Instrumentation instrumentation)
            throws Throwable {
        String version = System.getProperty("java.specification.version");
        if (version.startsWith("1.") || Integer.parseInt(version) < 17) {
            throw new Refusal("recording needs JDK 17 or later, and this is JDK " + version.replace("1.", "") + ".");
        }
        ClassLoader platform = ClassLoader.getSystemClassLoader();
        while (platform.getParent() != null) {
            platform = platform.getParent();
        }
        try {
            Class.forName("dev.tenure.agent.Agent", true, new AgentLoader(jar, platform))
                    .getMethod(entry, String.class, Instrumentation.class)
                    .invoke(null, options == null ? "" : options, instrumentation);
        } catch (InvocationTargetException e) {
            throw e.getTargetException();
        }
    }

    /** Trusts its classes, which must work on after the application has installed a security manager. */
    private static final class AgentLoader extends URLClassLoader {
        static {
            registerAsParallelCapable();
        }

        AgentLoader(URL jar, ClassLoader parent) {
            super(new URL[] {jar}, parent);
        }

        @Override
        protected PermissionCollection getPermissions(CodeSource source) {
            PermissionCollection all = new Permissions();
            all.add(new AllPermission());
            return all;
        }
    }

    private static final class Refusal extends Exception {
        private static final long serialVersionUID = 1;

        Refusal(String message) {
            super(message);
        }
    }
}
