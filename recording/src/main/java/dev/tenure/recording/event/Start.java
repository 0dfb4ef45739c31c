package dev.tenure.recording.event;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The recorded JVM. Always the first event.
 *
 * @param jdk the feature release, such as 21
 * @param attached whether the application was already running, so that the heap holds objects that were never seen
 * @param memoryBytes the machine's memory, or the container's limit
 * @param collectorBeans the names of the collector MXBeans
 * @param pools the names of the memory pools, in the order that every list of {@link Pool} follows
 * @param followsSamples whether deaths and promotions could be seen: the collector must show them, and {@link
 *     Unobserved} tells of any other reason
 */
public record Start(
        String javaVersion,
        int jdk,
        long pid,
        long epochMillis,
        long millis,
        boolean attached,
        int cpus,
        long memoryBytes,
        List<Flag> flags,
        List<String> collectorBeans,
        List<String> pools,
        boolean followsSamples)
        implements Event {

    /**
     * A JVM flag that bears on memory.
     *
     * @param chosen whether the user set it, and not the JVM
     */
    public record Flag(String name, String value, boolean chosen) {}

    /** The same JVM, for a file that begins at this later uptime. */
    public Start resumedAt(long uptime) {
        long epoch = epochMillis + uptime - millis;
        return new Start(
                javaVersion,
                jdk,
                pid,
                epoch,
                uptime,
                /* attached= */ true,
                cpus,
                memoryBytes,
                flags,
                collectorBeans,
                pools,
                followsSamples);
    }

    public @Nullable String flag(String name) {
        for (Flag flag : flags) {
            if (flag.name().equals(name)) {
                return flag.value();
            }
        }
        return null;
    }
}
