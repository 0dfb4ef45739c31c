package dev.tenure.inspector.attach;

import dev.tenure.protocol.Places;
import java.nio.file.Path;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A running HotSpot JVM, and what can be known of it without attaching. {@link Jvms} finds one; {@link Connection}
 * attaches to it.
 *
 * @param modules the modules of its runtime image, separated by spaces; empty when unknown
 */
public record Jvm(
        ProcessHandle process,
        Proc proc,
        @Nullable String javaVersion,
        String modules,
        Launch launch,
        Counters counters) {

    public long pid() {
        return process.pid();
    }

    /** The main class or jar, without the program's arguments. */
    public @Nullable String mainClass() {
        return launch.main().isEmpty() ? null : launch.main();
    }

    /** The feature release, such as 8 or 21; zero when unknown. */
    public int feature() {
        String digits = javaVersion == null ? "" : javaVersion.replaceFirst("^(?:1\\.)?(\\d{0,3}).*", "$1");
        return digits.isEmpty() ? 0 : Integer.parseInt(digits);
    }

    public long uptimeMillis() {
        long now = System.currentTimeMillis();
        long started = counters.shared()
                ? counters.number("sun.rt.createVmBeginTime")
                : process.info().startInstant().map(Instant::toEpochMilli).orElse(now);
        return Math.max(0, now - started);
    }

    /** The pid by which the JVM knows itself. */
    public long innerPid() {
        return proc.innerId();
    }

    /** The JVM's name among those that share its temporary directory. */
    public Places places() {
        return new Places(innerPid(), Places.pidNamespace(proc.directory()));
    }

    /** A file in the directory of the JVM's attach socket, as we reach it. */
    public Path temporaryFile(String name) {
        return proc.resolve(Places.temporaryDirectory()).resolve(name);
    }

    public boolean alive() {
        return process.isAlive() && !proc.inState("ZX");
    }

    /** Fails when the JVM has exited or is stopped, as it would then never answer. */
    public void requireRunning() {
        if (!alive()) {
            throw new AttachFailure.Exited(pid());
        }
        if (proc.inState("Tt")) {
            throw new AttachFailure("JVM " + pid() + " is stopped, by a signal or a debugger, and cannot answer. "
                    + "Resume it with 'kill -CONT " + pid() + "'.");
        }
    }
}
