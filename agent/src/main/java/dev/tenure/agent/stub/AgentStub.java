package dev.tenure.agent.stub;

import dev.tenure.protocol.Places;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.InvocationTargetException;
import java.net.JarURLConnection;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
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
            enter("launch", ownJar(), options, instrumentation);
        } catch (Throwable e) {
            System.err.println(
                    ("tenure: " + cause(e) + " The application runs unrecorded.").replaceAll("\\p{Cc}", "?"));
        }
    }

    private static URL ownJar() throws IOException {
        CodeSource source = AgentStub.class.getProtectionDomain().getCodeSource();
        if (source != null) {
            return source.getLocation();
        }
        // A class from -Xbootclasspath/a has no code source, but the address of its class file names the jar.
        return ((JarURLConnection)
                        AgentStub.class.getResource("AgentStub.class").openConnection())
                .getJarFileURL();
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
            new File(staged, Places.LOCK).delete();
            new File(staged).delete();
        } catch (Throwable e) {
            // Not through a channel, which would take direct memory.
            try (OutputStream out = new FileOutputStream(new File(staged, Places.FAILURE))) {
                out.write(cause(e).getBytes(StandardCharsets.UTF_8));
            } catch (Throwable unwritable) {
                // The command will find that no agent answers.
            }
        }
    }

    /** The exceptions of Tenure's own classes carry a sentence for the user. */
    private static String cause(Throwable e) {
        if (e instanceof SecurityException && System.getSecurityManager() != null) {
            return "the security manager stops the agent (" + e.getMessage()
                    + "). Launch with -javaagent, and grant the agent's jar java.security.AllPermission in the policy.";
        }
        boolean forUser = e.getClass().getName().matches("dev\\.tenure\\.(agent|recording)\\..*");
        return forUser ? String.valueOf(e.getMessage()) : "the agent failed to start (" + e + ").";
    }

    private static void enter(String entry, URL jar, @Nullable String options, Instrumentation instrumentation)
            throws Throwable {
        String version = System.getProperty("java.specification.version");
        if (version.startsWith("1.") || Integer.parseInt(version) < 17) {
            throw new Refusal("recording needs JDK 17 or later, and this is JDK " + version.replace("1.", "") + ".");
        }
        try {
            Class.forName("dev.tenure.agent.Agent", true, new AgentLoader(jar))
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

        /** The boot loader has every module that the agent needs. */
        AgentLoader(URL jar) {
            super(new URL[] {jar}, null);
        }

        /** Its own jar comes first: a copy on the boot class path would otherwise take the place of every class. */
        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (!name.startsWith("dev.tenure.")) {
                return super.loadClass(name, resolve);
            }
            synchronized (getClassLoadingLock(name)) {
                Class<?> loaded = findLoadedClass(name);
                return loaded != null ? loaded : findClass(name);
            }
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
