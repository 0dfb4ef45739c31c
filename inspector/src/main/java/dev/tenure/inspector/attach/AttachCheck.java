package dev.tenure.inspector.attach;

import java.nio.file.Files;
import java.time.Duration;

/**
 * Decides whether attaching is safe. The first attach sends SIGQUIT, which kills a process that does not handle it, and
 * makes a JVM that will not accept us print all its threads into its own output.
 */
final class AttachCheck {
    private static final Duration LISTENER_START = Duration.ofSeconds(2);
    private static final Duration POLL = Duration.ofMillis(20);

    private AttachCheck() {}

    static void require(Jvm jvm) {
        jvm.requireRunning();
        if (jvm.process().equals(ProcessHandle.current())) {
            throw new AttachFailure(jvm.pid() + " is Tenure itself. List the other JVMs with 'tenure ps'.");
        }
        boolean disabled = jvm.counters().shared()
                ? jvm.counters().text("sun.rt.jvmCapabilities").startsWith("0")
                : jvm.launch().enables("DisableAttachMechanism");
        if (disabled) {
            throw new AttachFailure(
                    "JVM " + jvm.pid() + " runs with -XX:+DisableAttachMechanism. " + "Restart it without that flag.");
        }
        if (!Proc.AVAILABLE) {
            return;
        }
        requireAccess(jvm);
        requireWelcome(jvm);
        if (hasSocket(jvm)) {
            return;
        }
        if (!Files.isWritable(jvm.temporaryFile(""))) {
            throw new AttachFailure("JVM " + jvm.pid() + " has no writable /tmp for its attach socket. "
                    + "Mount one in its container.");
        }
        for (long deadline = System.nanoTime() + LISTENER_START.toNanos(); !listens(jvm); ) {
            jvm.requireRunning();
            if (System.nanoTime() > deadline) {
                throw deaf(jvm);
            }
            Watchdog.pause(POLL);
        }
    }

    /** Fails when the process's files are closed to us. */
    static void requireAccess(Jvm jvm) {
        if (Proc.AVAILABLE && !Files.isDirectory(jvm.proc().resolve("/"))) {
            jvm.requireRunning();
            throw sameUser(jvm)
                    ? new AttachFailure("JVM " + jvm.pid() + " has privileges that Tenure lacks. Run Tenure as root.")
                    : foreign(jvm, "");
        }
    }

    /** A JVM accepts its own user and group, and since JDK 11 whoever is root in its user namespace. */
    private static void requireWelcome(Jvm jvm) {
        if (sameUser(jvm)) {
            return;
        }
        if (Proc.SELF.effective("Uid") != 0) {
            throw foreign(jvm, "");
        }
        if (jvm.feature() < 11 || !jvm.proc().sharesOurNamespace("user")) {
            throw foreign(jvm, ", and accepts no other, not even root");
        }
    }

    private static boolean sameUser(Jvm jvm) {
        return jvm.proc().effective("Uid") == Proc.SELF.effective("Uid")
                && jvm.proc().effective("Gid") == Proc.SELF.effective("Gid");
    }

    private static AttachFailure foreign(Jvm jvm, String detail) {
        long user = jvm.proc().effective("Uid");
        long group = jvm.proc().effective("Gid");
        return new AttachFailure("JVM " + jvm.pid() + " belongs to another user (uid " + user + ", gid " + group + ")"
                + detail + ". Run Tenure as that user: sudo -u '#" + user + "' -g '#" + group + "' tenure ...");
    }

    static boolean hasSocket(Jvm jvm) {
        return Files.exists(jvm.temporaryFile(".java_pid" + jvm.innerPid()));
    }

    /** Whether the JVM has its attach socket, or is ready to open it on a signal. */
    static boolean listens(Jvm jvm) {
        if (hasSocket(jvm)) {
            return true;
        }
        // Newer JVMs catch the signal from their first moments, and drop it until this thread runs.
        return jvm.proc().catchesQuit()
                && (jvm.feature() < 17
                        || jvm.proc().threads().stream()
                                .anyMatch(thread -> thread.name().startsWith("Signal Dispatch")));
    }

    static AttachFailure deaf(Jvm jvm) {
        boolean reduced = jvm.launch().enables("ReduceSignalUsage")
                || jvm.launch().options().stream()
                        .anyMatch(option -> option.text().equals("-Xrs"));
        return new AttachFailure(
                reduced
                        ? "JVM " + jvm.pid() + " runs with -Xrs and has no attach socket, so attaching would kill it. "
                                + "Restart it, and keep /tmp/.java_pid* from being cleaned away."
                        : "JVM " + jvm.pid() + " is still starting, and attaching now could kill it. "
                                + "Try again when it runs.");
    }
}
