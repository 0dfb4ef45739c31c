package dev.tenure.inspector.status;

import dev.tenure.inspector.attach.AttachFailure;
import dev.tenure.inspector.attach.Connection;
import dev.tenure.inspector.attach.Counters;
import dev.tenure.inspector.attach.Jvm;
import dev.tenure.inspector.status.Pool.Role;
import dev.tenure.protocol.ControlGroups;
import dev.tenure.protocol.MetaspaceRoom;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads a JVM's status from its counters and from diagnostic commands that do not stop it. */
public final class StatusReader {
    private static final int TRIES = 3;

    private final Jvm jvm;
    private final Counters counters;
    private final @Nullable Connection connection;
    private final Flags flags;
    private final @Nullable Collector collector;
    private final List<String> notes;
    private Supplier<@Nullable Beans> beans = () -> null;

    private StatusReader(Jvm jvm, @Nullable Connection connection, List<String> notes) {
        this.jvm = jvm;
        this.counters = jvm.counters();
        this.connection = connection;
        this.flags = connection == null ? Flags.NONE : Flags.of(connection);
        this.collector = Collector.of(counters, connection == null ? jvm.launch()::enables : flags::enabled);
        this.notes = notes;
    }

    /** Attaches; makes do with the counters when the JVM cannot be attached to. */
    public static StatusReader of(Jvm jvm) {
        try {
            String uncounted = "This JVM shares no counters (-XX:+PerfDisableSharedMem or -XX:-UsePerfData), "
                    + "so ages are unknown, and only the agent (--agent) can count its collections.";
            return new StatusReader(jvm, Connection.to(jvm), jvm.counters().shared() ? List.of() : List.of(uncounted));
        } catch (AttachFailure refusal) {
            jvm.requireRunning();
            if (!jvm.counters().shared()) {
                throw refusal;
            }
            String note = "Only the counters could be read, and some are as old as the last collection. ";
            return new StatusReader(jvm, null, List.of(note + refusal.getMessage()));
        }
    }

    /** Never attaches or signals. */
    public static StatusReader fromOutside(Jvm jvm) {
        return new StatusReader(jvm, null, List.of());
    }

    /** Absent when the JVM could not be attached to. */
    public Optional<Connection> connection() {
        return Optional.ofNullable(connection);
    }

    /** All flags; none when the JVM could not be attached to. */
    public Flags flags() {
        return flags;
    }

    /** Adds to each status from now on what an agent in the JVM tells. */
    public void include(Supplier<@Nullable Beans> agent) {
        beans = agent;
    }

    /** Everything. */
    public Status read() {
        return read(true);
    }

    /** Leaves out flags, code and resident memory, for which the kernel walks the page tables. Cheap to repeat. */
    public Status sample() {
        return read(false);
    }

    private Status read(boolean whole) {
        HeapInfo heapInfo;
        List<Pool> pools;
        List<GcCount> collections;
        // Spaces and counts from either side of a collection would give nonsense rates.
        int tries = 0;
        do {
            collections = GcCount.of(collector, counters);
            heapInfo = new HeapInfo(ask("GC.heap_info"));
            pools = new ArrayList<>(HeapPools.of(collector, counters, heapInfo.pools(), flags));
        } while (++tries < TRIES && total(collections) != total(GcCount.of(collector, counters)));
        Pool heap = new Pool(
                "Heap",
                Role.HEAP,
                pools.isEmpty() ? null : pools.stream().mapToLong(Pool::used).sum(),
                pools.stream().mapToLong(Pool::committedBytes).sum(),
                HeapPools.max(collector, counters, flags));
        List<Pool> metaspace = NonHeapPools.metaspace(ask(MetaspaceRoom.COMMAND), heapInfo, counters, flags);
        pools.addAll(metaspace);
        Resident resident = null;
        if (whole && connection != null) {
            Mappings mappings = Mappings.parse(jvm.proc().read("smaps"), heapInfo.addresses());
            pools.addAll(code(mappings));
            resident = resident(mappings, metaspace);
        }
        String cause = counters.text("sun.gc.lastCause");
        boolean counted = counters.shared();
        return new Status(
                jvm.pid(),
                jvm.mainClass(),
                jvm.javaVersion(),
                collector,
                jvm.uptimeMillis(),
                heap,
                List.copyOf(pools),
                Tenuring.of(counters),
                collections,
                cause.isEmpty() || cause.equals("No GC") ? null : cause,
                counted ? counters.millis("sun.rt.safepointTime") : null,
                counted ? threads() : null,
                counted ? classes() : null,
                whole ? flags.aboutMemory() : List.of(),
                resident,
                beans.get(),
                notes);
    }

    private static long total(List<GcCount> collections) {
        return collections.stream().mapToLong(GcCount::count).sum();
    }

    private List<Pool> code(Mappings mappings) {
        List<Pool> reported = NonHeapPools.code(ask(NonHeapPools.CODE_COMMAND));
        if (!reported.isEmpty() || mappings.codeCommitted() == 0) {
            return reported;
        }
        // JDK 8 has no command for it, but the kernel shows what is committed.
        return List.of(new Pool(
                "Code cache", Role.CODE, null, mappings.codeCommitted(), flags.limit("ReservedCodeCacheSize")));
    }

    private @Nullable Resident resident(Mappings mappings, List<Pool> metaspace) {
        if (mappings.total() == 0) {
            return null;
        }
        boolean tracked = flags.find("NativeMemoryTracking")
                .filter(flag -> !flag.value().equals("off"))
                .isPresent();
        return Resident.of(
                mappings,
                metaspace.isEmpty() ? 0 : metaspace.get(0).committedBytes(),
                tracked ? ask("VM.native_memory summary scale=KB") : "",
                ControlGroups.memoryLimit(jvm.proc().read("cgroup"), new File("/sys/fs/cgroup")));
    }

    private Status.Threads threads() {
        return new Status.Threads(
                counters.number("java.threads.live"),
                counters.number("java.threads.daemon"),
                counters.number("java.threads.livePeak"));
    }

    private Status.Classes classes() {
        long unloaded = counters.number("java.cls.unloadedClasses") + counters.number("java.cls.sharedUnloadedClasses");
        long ever = counters.number("java.cls.loadedClasses") + counters.number("java.cls.sharedLoadedClasses");
        // Only a pause could give the true count.
        boolean redefined = ask("VM.events log=redef max=1").contains("redefined class");
        return new Status.Classes(ever - unloaded, unloaded, redefined);
    }

    private String ask(String command) {
        return connection == null ? "" : connection.runIfKnown(command);
    }
}
