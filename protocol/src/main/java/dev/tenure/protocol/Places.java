package dev.tenure.protocol;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The names of the files through which the command and one JVM's agent meet, all within the temporary directory.
 * Containers may share that directory and have the same pids, so the names tell the pid namespace too. The stub's
 * compiler inlines the constants.
 *
 * @param pid as the JVM knows it
 */
public record Places(long pid, String namespace) {
    /** The command knows an agent from the launch by this thread. Linux keeps 15 characters of a thread's name. */
    public static final String STANDBY_JOB = "waiting";

    public static final String STANDBY_THREAD = "tenure-" + STANDBY_JOB;

    public static final String WAKE_PREFIX = ".tenure_wake";
    public static final String SOCKET_DIRECTORY_PREFIX = ".tenure_pid";
    public static final String STAGING_PREFIX = ".tenure_jars";

    public static final String SOCKET = "socket";

    /** An {@link OwnerLock}. In a socket's directory it has the same suffix as the socket. */
    public static final String LOCK = "lock";

    // In the directory that the command stages for an attach.
    public static final String STUB_JAR = "tenure-stub.jar";
    public static final String AGENT_JAR = "tenure-agent.jar";
    public static final String FAILURE = "failure";

    /** As for the JVM's own attach socket, a property cannot move it on Linux: there the other side could not know. */
    public static String temporaryDirectory() {
        return System.getProperty("os.name").equals("Linux") ? "/tmp" : System.getProperty("java.io.tmpdir");
    }

    /** The number of the pid namespace of a process in {@code /proc}; 0 on a system that has none. */
    public static String pidNamespace(Path process) {
        try {
            String link = Files.readSymbolicLink(process.resolve("ns/pid")).toString();
            return link.substring(link.indexOf('[') + 1, link.length() - 1);
        } catch (IOException e) {
            return "0";
        }
    }

    /** An agent from the launch opens its socket when the command creates this file. */
    public String wakeFile() {
        return WAKE_PREFIX + pid + "-" + namespace;
    }

    /** The owner-only directory of the socket and its lock. */
    public String socketDirectory() {
        return SOCKET_DIRECTORY_PREFIX + pid;
    }

    public String socket() {
        return SOCKET + "-" + namespace;
    }

    public String socketLock() {
        return LOCK + "-" + namespace;
    }
}
