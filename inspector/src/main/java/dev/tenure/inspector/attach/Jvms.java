package dev.tenure.inspector.attach;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Finds JVMs by reading files only: no process is signalled or attached to. On Linux a JVM is a process that has mapped
 * HotSpot's library, which finds those in containers and those that share no counters. Elsewhere it is one that shares
 * counters.
 */
public final class Jvms {
    private static final Duration START_UP = Duration.ofSeconds(5);
    private static final Duration POLL = Duration.ofMillis(20);

    private Jvms() {}

    /** Every JVM but this one, by pid. */
    public static List<Jvm> all() {
        requireModule();
        return ProcessHandle.allProcesses()
                .filter(process -> !process.equals(ProcessHandle.current()))
                .map(Jvms::examine)
                .filter(Objects::nonNull)
                .sorted(Comparator.comparingLong(Jvm::pid))
                .toList();
    }

    /** The one running JVM that a user means by a pid, a main class or a jar's name. Waits for one that is starting. */
    public static Jvm find(String pidOrName) {
        requireModule();
        long pid = pidOrName.matches("\\d{1,18}") ? Long.parseLong(pidOrName) : pidOf(pidOrName);
        Proc proc = Proc.of(pid);
        List<String> group = proc.status("Tgid");
        if (!group.isEmpty() && Long.parseLong(group.get(0)) != pid) {
            throw new AttachFailure(pid + " is a thread of process " + group.get(0) + ". Give that pid.");
        }
        long deadline = System.nanoTime() + START_UP.toNanos();
        while (true) {
            Optional<ProcessHandle> process = ProcessHandle.of(pid);
            if (pid == 0 || process.isEmpty() || proc.inState("ZX")) {
                throw new AttachFailure("No process has pid " + pid + ". List the JVMs with 'tenure ps'.");
            }
            Jvm jvm = examine(process.get());
            if (jvm == null) {
                throw new AttachFailure(
                        "Process " + pid + " is not a HotSpot JVM" + (Proc.AVAILABLE ? "" : " that shares its counters")
                                + ", so it was left alone. List the JVMs with 'tenure ps'.");
            }
            jvm.requireRunning();
            if (jvm.counters().shared()) {
                return jvm;
            }
            AttachCheck.requireAccess(jvm);
            boolean late = System.nanoTime() > deadline;
            boolean countersToCome = countersFile(proc, proc.read("maps")) != null;
            if (AttachCheck.listens(jvm) && (late || !countersToCome)) {
                return jvm;
            }
            if (late) {
                throw AttachCheck.deaf(jvm);
            }
            Watchdog.pause(POLL);
        }
    }

    private static long pidOf(String name) {
        List<Jvm> matches =
                all().stream().filter(jvm -> names(name, jvm.launch().main())).toList();
        if (matches.isEmpty()) {
            throw new AttachFailure(
                    "No JVM runs a main class or jar named '" + name + "'. List them with 'tenure ps'.");
        }
        if (matches.size() > 1) {
            String pids = matches.stream().map(jvm -> "" + jvm.pid()).collect(Collectors.joining(", "));
            throw new AttachFailure("'" + name + "' matches " + matches.size() + " JVMs: " + pids + ". Give one pid.");
        }
        return matches.get(0).pid();
    }

    /** Whole names only: a fragment could pick a JVM that the user never meant. */
    static boolean names(String name, String main) {
        String path = "/" + main.replace('\\', '/');
        boolean isFile = main.matches(".*\\.(jar|war|java)");
        String stem = isFile ? path.substring(0, path.lastIndexOf('.')) : path.replace('.', '/');
        return !name.isEmpty() && (path.endsWith("/" + name) || stem.endsWith("/" + name));
    }

    private static @Nullable Jvm examine(ProcessHandle process) {
        Proc proc = Proc.of(process.pid());
        String maps = proc.read("maps");
        String library = mapped(maps, "/libjvm.so");
        String countersFile = library == null ? null : countersFile(proc, maps);
        Counters counters = Counters.NONE;
        if (!Proc.AVAILABLE) {
            counters = Counters.of(process.pid());
        } else if (countersFile != null) {
            counters = Counters.in(proc.resolve(countersFile));
        }
        // Another user's mappings are closed to us, and a launcher has yet to load the library.
        boolean launcher = proc.name().equals("java") && (maps.isEmpty() || maps.contains("/libjli.so"));
        boolean hotSpot = (library != null || launcher || counters.shared()) && !maps.contains("/libj9vm");
        if (!hotSpot || proc.inState("ZX")) {
            return null;
        }
        String release = library == null ? "" : release(proc, library);
        String version =
                counters.shared() ? counters.text("java.property.java.version") : value(release, "JAVA_VERSION");
        return new Jvm(
                process,
                proc,
                version.isEmpty() ? null : version,
                value(release, "MODULES"),
                Launch.of(proc, counters),
                counters);
    }

    /** By the JVM's own pid, as a monitoring tool also maps the counters of others. */
    private static @Nullable String countersFile(Proc proc, String maps) {
        String file = mapped(maps, "/" + proc.innerId() + "\n");
        return file != null && Counters.isCountersFile(file) ? file : null;
    }

    /** The path of the first mapped file whose name holds the fragment. */
    private static @Nullable String mapped(String maps, String fragment) {
        int at = maps.indexOf(fragment);
        return at < 0 ? null : maps.substring(maps.indexOf('/', maps.lastIndexOf('\n', at)), maps.indexOf('\n', at));
    }

    /** The runtime's {@code release} file, which lies above {@code lib/server}, or {@code jre/lib/amd64/server}. */
    private static String release(Proc proc, String library) {
        try {
            for (Path home = Path.of(library).getParent(); home != null; home = home.getParent()) {
                Path file = proc.resolve(home.resolve("release").toString());
                if (Files.isRegularFile(file)) {
                    return Proc.text(file);
                }
            }
            return "";
        } catch (InvalidPathException e) {
            return "";
        }
    }

    private static String value(String release, String key) {
        return release.lines()
                .filter(line -> line.startsWith(key + "="))
                .map(line -> line.substring(key.length() + 1).replace("\"", ""))
                .findFirst()
                .orElse("");
    }

    private static void requireModule() {
        if (ModuleLayer.boot().findModule("jdk.attach").isEmpty()) {
            throw new AttachFailure("The Java that runs Tenure has no jdk.attach module. "
                    + "Point JAVA_HOME at a full JDK, 17 or later.");
        }
    }
}
