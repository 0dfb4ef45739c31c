package dev.tenure.protocol;

/** The names of the files through which the command and the agent meet. The stub's compiler inlines the constants. */
public final class Places {
    public static final String SOCKET = "control";

    // An agent from the launch opens its socket when the command renames the first of these files to the second.
    public static final String ASLEEP = "asleep";
    public static final String WOKEN = "woken";

    // In the directory that the command stages for an attach.
    public static final String STUB_JAR = "tenure-stub.jar";
    public static final String AGENT_JAR = "tenure-agent.jar";
    public static final String FAILURE = "failure";

    private Places() {}

    /** As for the JVM's own attach socket, a property cannot move it on Linux: there the other side could not know. */
    public static String temporaryDirectory() {
        return System.getProperty("os.name").equals("Linux") ? "/tmp" : System.getProperty("java.io.tmpdir");
    }

    /** The owner-only directory of the socket, within the temporary directory. */
    public static String socketDirectory(long pid) {
        return ".tenure_pid" + pid;
    }
}
