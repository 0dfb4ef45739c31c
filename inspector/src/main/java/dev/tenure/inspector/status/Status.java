package dev.tenure.inspector.status;

import dev.tenure.inspector.status.Pool.Role;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A JVM's memory at one moment. All figures are measured; what the JVM does not tell is null or empty.
 *
 * @param heap the heap's pools together
 * @param safepointMillis all time for which the JVM has stopped its threads, for collections and for other reasons
 * @param flags those about memory; {@link StatusReader#flags} has all
 * @param agent what the agent adds, when there is one
 * @param notes why something is missing, and how to get it
 */
public record Status(
        long pid,
        @Nullable String mainClass,
        @Nullable String javaVersion,
        @Nullable Collector collector,
        long uptimeMillis,
        Pool heap,
        List<Pool> pools,
        @Nullable Tenuring tenuring,
        List<GcCount> collections,
        @Nullable String lastCause,
        @Nullable Double safepointMillis,
        @Nullable Threads threads,
        @Nullable Classes classes,
        List<Flag> flags,
        @Nullable Resident resident,
        @Nullable Beans agent,
        List<String> notes) {

    public record Threads(long live, long daemon, long peak) {}

    /** Where an agent has redefined classes, the JVM counts each new version as one more loaded. */
    public record Classes(long loaded, long unloaded, boolean redefined) {}

    public List<Pool> poolsOf(Role role) {
        return pools.stream().filter(pool -> pool.role() == role).toList();
    }

    public long used(Role role) {
        return sum(role, Pool::used);
    }

    public long committed(Role role) {
        return sum(role, Pool::committedBytes);
    }

    public long count(GcCount.Kind kind) {
        return collections.stream()
                .filter(collection -> collection.kind() == kind)
                .mapToLong(GcCount::count)
                .sum();
    }

    private long sum(Role role, ToLongFunction<Pool> figure) {
        return poolsOf(role).stream().mapToLong(figure).sum();
    }
}
