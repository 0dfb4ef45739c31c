package dev.tenure.agent.control;

import dev.tenure.agent.AgentException;
import dev.tenure.agent.instrument.AllocationTransformer;
import dev.tenure.agent.instrument.CostMeter;
import dev.tenure.agent.instrument.Graal;
import dev.tenure.agent.instrument.HiddenClasses;
import dev.tenure.agent.instrument.Retransformer;
import dev.tenure.agent.jvm.DiagnosticCommands;
import dev.tenure.agent.jvm.JvmDescription;
import dev.tenure.protocol.MetaspaceRoom;
import dev.tenure.recording.event.Skipped;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Adds probes to the classes of a running application, takes them out again, and tells the user the cost. Each batch is a pause, so batches are
 * small; and each takes metaspace that comes back only when classes are next unloaded, so each must fit.
 */
final class LiveClasses {
    private static final int BATCH_CLASSES = 64;
    private static final long BATCH_METASPACE = 512 << 10;

    /** Each pause walks every loaded class. So past this many, batches grow with them, or the time would go by their square. */
    private static final int USUAL_CLASSES = 5_000;

    private static final long BREATH_NANOS = 5_000_000;

    /** For the classes that recording itself loads, and because the JVM commits metaspace in steps. */
    private static final long SPARE = 768 << 10;

    /** For the classes that watching calls loads. */
    private static final long CALLS_METASPACE = 1 << 20;

    private static final long RECORDER_METASPACE = 2 << 20;

    private final Instrumentation instrumentation;

    /** The sizes of their files, by name: holding the classes would keep them loaded. */
    private final Map<String, Integer> changed = new ConcurrentHashMap<>();

    private @Nullable AllocationTransformer installed;
    private boolean allowFullCollection;
    private long setAside;

    LiveClasses(Instrumentation instrumentation) {
        this.instrumentation = instrumentation;
    }

    /** Fails unless there is room for the recorder's own classes. The choice holds until the classes are restored. */
    void requireRoom(boolean allowFullCollection) {
        this.allowFullCollection = allowFullCollection;
        MetaspaceRoom room = room();
        if (room.usable() < RECORDER_METASPACE) {
            throw tooLittle(room);
        }
    }

    private static AgentException tooLittle(MetaspaceRoom room) {
        return new AgentException("probes need metaspace, and " + room.shortage() + ".");
    }

    /** Returns the transformer, which stays installed and knows what was left out. Stops early when the call is over. */
    AllocationTransformer probe(Call call) throws IOException {
        Graal.refuse();
        if (installed != null) {
            // Left by a recording that was refused while somebody watched; it would put the probes back for good.
            installed.uninstall();
        }
        AllocationTransformer transformer = new AllocationTransformer(instrumentation, changed);
        Retransformer retransformer = new Retransformer(instrumentation, transformer);
        call.progress("Looking for classes that allocate");
        Set<Class<?>> seen = new HashSet<>();
        List<Candidate> candidates = candidates(call, retransformer, seen);
        MetaspaceRoom room = room();
        if (2 * metaspace(candidates) + SPARE > room.usable()) {
            hottestFirst(candidates);
        }
        // What the cap allows is reckoned once, or taking half of what is left each time would take it all.
        long untouchable = room.toCap() / 2;
        if (call.isOver()) {
            return transformer;
        }
        announce(call, candidates, room);
        installed = transformer;
        transformer.install();
        // The classes that were loaded during the search have not been through the transformer.
        candidates.addAll(candidates(call, retransformer, seen));
        int done = 0;
        while (done < candidates.size() && !call.isOver()) {
            room = room();
            long free = Math.min(room.toCap() - untouchable, room.toFullCollection());
            // Each class is paid for twice: now, and when it is restored.
            List<Class<?>> batch = batch(candidates, done, (free - SPARE - owed()) / 2);
            if (batch.isEmpty()) {
                stopShort(call, room, done, candidates.size(), transformer);
                break;
            }
            call.progress("Adding probes: " + done + " of " + candidates.size() + " classes");
            retransformer.retransform(batch);
            done += batch.size();
            LockSupport.parkNanos(BREATH_NANOS);
        }
        HiddenClasses.unprobed(instrumentation).forEach(transformer);
        return transformer;
    }

    /** The loaded classes that need probes, among those that are not in the set. They are all added to it. */
    private List<Candidate> candidates(Call call, Retransformer retransformer, Set<Class<?>> seen) {
        List<Candidate> candidates = new ArrayList<>();
        for (Class<?> type : retransformer.covered()) {
            Candidate candidate =
                    !seen.add(type) || changedBytes(type) > 0 || call.isOver() ? null : Candidate.of(type);
            if (candidate != null) {
                candidates.add(candidate);
            }
        }
        return candidates;
    }

    /** Says what probes in the classes that fit the metaspace will cost, or refuses if too few do. */
    private void announce(Call call, List<Candidate> candidates, MetaspaceRoom room) {
        long left = (room.usable() - SPARE - owed()) / 2;
        int fitting = 0;
        int batches = 0;
        for (int size; (size = batch(candidates, fitting, left).size()) > 0; batches++) {
            left -= metaspace(candidates.subList(fitting, fitting + size));
            fitting += size;
        }
        if (fitting < Math.min(BATCH_CLASSES, candidates.size())) {
            throw tooLittle(room);
        }
        // Installing the transformer changes one more class, in a pause of its own.
        long metaspace = 2 * metaspace(candidates.subList(0, fitting));
        call.warn(CostNotice.forecast("adding probes", fitting + 1, 2 * batches + 1, metaspace));
        CostMeter.start();
    }

    private static long metaspace(List<Candidate> candidates) {
        return candidates.stream().mapToLong(Candidate::metaspace).sum();
    }

    /** Refuses unless there is room to watch the methods of these classes and to restore them, keeps that room, and says the cost. */
    void setAsideFor(Call call, List<Class<?>> watched, boolean allowFullCollection) {
        this.allowFullCollection = allowFullCollection;
        long needed = 2L * watched.size() * Candidate.metaspace(Candidate.UNKNOWN_BYTES);
        MetaspaceRoom room = room();
        if (needed + CALLS_METASPACE + SPARE > room.usable()) {
            throw new AgentException("watching calls needs metaspace, and " + room.shortage() + ".");
        }
        setAside = needed;
        if (!watched.isEmpty()) {
            int batches = (watched.size() + BATCH_CLASSES - 1) / BATCH_CLASSES;
            call.warn(CostNotice.forecast("watching calls", watched.size(), 2 * batches, needed));
        }
        CostMeter.start();
    }

    /** Takes over the restoring of classes whose methods were watched. */
    void adopt(List<Class<?>> watched) {
        watched.forEach(type -> changed.putIfAbsent(type.getName().replace('.', '/'), Candidate.UNKNOWN_BYTES));
        setAside = 0;
    }

    private static void stopShort(Call call, MetaspaceRoom room, int done, int all, Consumer<Skipped> skipped) {
        if (done < BATCH_CLASSES) {
            throw tooLittle(room);
        }
        call.warn(
                "only " + done + " of " + all + " classes got probes, the hottest first, as " + room.shortage() + ".");
        skipped.accept(new Skipped((all - done) + " classes", "too little metaspace for their probes"));
    }

    /** Gives every class that was changed its own bytecode again, and says what all the changing has cost. */
    void restore(Call call) {
        if (installed != null) {
            installed.uninstall();
            installed = null;
        }
        if (!changed.isEmpty()) {
            restoreChanged(call);
        }
        CostMeter cost = CostMeter.stop();
        if (cost != null && cost.pauses() > 0) {
            call.warn(CostNotice.measured(cost));
        }
    }

    private void restoreChanged(Call call) {
        Retransformer retransformer = new Retransformer(
                instrumentation,
                failed -> call.warn(failed.name() + " could not be restored. Any probes in it do nothing."));
        List<Candidate> probed = new ArrayList<>();
        for (Class<?> type : instrumentation.getAllLoadedClasses()) {
            // A class of the JDK can be watched although it gets no probes for allocations.
            ClassLoader loader = type.getClassLoader();
            if (changedBytes(type) > 0 && (loader == null || AllocationTransformer.covers(loader, ""))) {
                probed.add(new Candidate(type, changedBytes(type)));
            }
        }
        changed.clear();
        for (int done = 0; done < probed.size(); ) {
            MetaspaceRoom room = room();
            List<Class<?>> batch = batch(probed, done, room.usable() - SPARE / 3);
            if (batch.isEmpty()) {
                call.warn((probed.size() - done) + " classes keep their probes, which do nothing, as " + room.shortage()
                        + ".");
                return;
            }
            call.progress("Restoring classes: " + done + " of " + probed.size());
            retransformer.retransform(batch);
            done += batch.size();
            LockSupport.parkNanos(BREATH_NANOS);
        }
    }

    /** The next classes that fit the metaspace; none if not even the first does. */
    private static List<Class<?>> batch(List<Candidate> all, int from, long metaspace) {
        int scale = Math.max(1, ManagementFactory.getClassLoadingMXBean().getLoadedClassCount() / USUAL_CLASSES);
        List<Class<?>> batch = new ArrayList<>();
        long cost = 0;
        for (Candidate candidate : all.subList(from, Math.min(all.size(), from + scale * BATCH_CLASSES))) {
            cost += candidate.metaspace();
            if (cost > metaspace || (cost > scale * BATCH_METASPACE && !batch.isEmpty())) {
                break;
            }
            batch.add(candidate.type());
        }
        return batch;
    }

    private long owed() {
        return setAside
                + changed.values().stream()
                        .mapToLong(bytes -> Candidate.metaspace(bytes))
                        .sum();
    }

    private int changedBytes(Class<?> type) {
        return changed.getOrDefault(type.getName().replace('.', '/'), 0);
    }

    private MetaspaceRoom room() {
        return MetaspaceRoom.of(
                DiagnosticCommands.run(MetaspaceRoom.COMMAND), JvmDescription::flag, allowFullCollection);
    }

    /** By the highest tier at which the JIT compiler holds a method of theirs; the cheaper first among equals. */
    private static void hottestFirst(List<Candidate> candidates) {
        Map<String, Integer> tiers = new HashMap<>();
        // Lines such as: 412 4 0 java.lang.String.hashCode()I [0x...]
        DiagnosticCommands.run("Compiler.codelist").lines().forEach(line -> {
            String[] words = line.split("[ (]", 5);
            if (words.length == 5 && words[3].contains(".") && words[1].matches("\\d")) {
                tiers.merge(words[3].substring(0, words[3].lastIndexOf('.')), Integer.valueOf(words[1]), Math::max);
            }
        });
        candidates.sort(Comparator.<Candidate>comparingInt(
                        candidate -> -tiers.getOrDefault(candidate.type().getName(), 0))
                .thenComparingInt(Candidate::bytes));
    }
}
