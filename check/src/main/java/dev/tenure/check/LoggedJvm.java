package dev.tenure.check;

import dev.tenure.analysis.history.GarbageCollector;
import dev.tenure.analysis.history.GcEvent;
import dev.tenure.analysis.history.Source;
import dev.tenure.analysis.summary.GcSummary;
import dev.tenure.simulator.flags.Flag;
import dev.tenure.simulator.flags.Flags;
import dev.tenure.simulator.flags.Machine;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a JVM from its GC log or JFR file, as it was at the last collection. */
final class LoggedJvm {
    private static final Pattern FEATURE = Pattern.compile("(?:1\\.)?(\\d{1,3})");

    /** The collector and the flags are known only when the whole log has been read. */
    private final Reading seen = new Reading(GarbageCollector.UNKNOWN, 0, Flags.of());

    private LoggedJvm() {}

    static Reading read(Function<Consumer<GcEvent>, GcSummary> log, List<String> given) {
        Flags typed = Flags.parse(given);
        LoggedJvm events = new LoggedJvm();
        GcSummary summary = log.apply(events::add);
        GcSummary.Jvm jvm = summary.jvm();
        Matcher version = FEATURE.matcher(Objects.requireNonNullElse(jvm.version(), ""));
        boolean named = version.lookingAt();
        GarbageCollector collector = jvm.collector();
        int jdk = named ? Math.max(8, Integer.parseInt(version.group(1))) : likelyJdk(jvm, collector);

        Reading reading =
                new Reading(collector, jdk, Flags.readable(jvm.flags()).replacedBy(typed));
        reading.blindSpots = summary.blindSpots();
        reading.jdkKnown = named;
        if (!named) {
            reading.notes.add("This log does not name its JDK, so the rules are those of JDK " + jdk + ".");
        }
        reading.figures.putAll(events.seen.figures);
        reading.hasCollected = events.seen.hasCollected;
        reading.diagnosis = summary.diagnosis();
        reading.put(Quantity.INITIAL_HEAP, jvm.initialHeapBytes());
        reading.put(Quantity.MAX_HEAP, jvm.maxHeapBytes());
        reading.memoryBytes = Objects.requireNonNullElse(jvm.memoryBytes(), 0L);
        reading.nonHeapBytes = reading.figure(Quantity.METASPACE);
        reading.flagsKnown = summary.source() == Source.JFR || !jvm.flags().isEmpty() || !given.isEmpty();
        if (!reading.flagsKnown && jvm.maxHeapBytes() != null) {
            reading.notes.add(
                    "This log does not hold the JVM's flags, so the rules take its heap size and the defaults."
                            + " Give the flags after '--'.");
        }
        resolve(reading, jvm);
        return reading;
    }

    /** A header that has the heap's size but no version is older than JDK 17's, and so is CMS. */
    private static int likelyJdk(GcSummary.Jvm jvm, GarbageCollector collector) {
        if (jvm.legacy()) {
            return 8;
        }
        return jvm.maxHeapBytes() != null || collector == GarbageCollector.CMS ? 11 : 17;
    }

    private static void resolve(Reading reading, GcSummary.Jvm jvm) {
        List<String> sizes = new ArrayList<>();
        if (jvm.initialHeapBytes() != null) {
            sizes.add("-Xms" + jvm.initialHeapBytes());
        }
        if (jvm.maxHeapBytes() != null) {
            sizes.add("-Xmx" + jvm.maxHeapBytes());
        }
        Flags flags = Flags.parse(sizes).replacedBy(reading.flags);
        if (!flags.isSet(Flag.MaxHeapSize) && reading.memoryBytes == 0) {
            reading.notes.add("This log does not give the heap's size, which the rules need. Add the JVM's flags after"
                    + " '--', as in -Xmx2g.");
            return;
        }
        long memory = reading.memoryBytes > 0 ? reading.memoryBytes : 4 * flags.get(Flag.MaxHeapSize);
        reading.resolve(flags, new Machine(memory, Runtime.getRuntime().availableProcessors()));
    }

    private void add(GcEvent event) {
        seen.hasCollected = true;
        if (!event.kind().isCollection() && event.kind() != GcEvent.Kind.CYCLE) {
            return;
        }
        seen.put(Quantity.MAX_TENURING_THRESHOLD, (long) event.tenuring().maxThreshold());
        if (event.kind() == GcEvent.Kind.YOUNG || event.kind() == GcEvent.Kind.MIXED) {
            seen.put(Quantity.TENURING_THRESHOLD, (long) event.tenuring().threshold());
        }
        spaces(event.spaces());
    }

    private void spaces(GcEvent.Spaces spaces) {
        if (spaces.metaspace() != null
                && spaces.metaspace().capacity() < 4 * spaces.metaspace().after()) {
            // Older logs give what is reserved, a gigabyte, where newer ones give what is committed.
            seen.put(Quantity.METASPACE, spaces.metaspace().capacity());
        }
        if (spaces.regionBytes() > 0) {
            seen.put(Quantity.REGION, spaces.regionBytes());
            return;
        }
        if (spaces.old() != null) {
            seen.put(Quantity.OLD, spaces.old().capacity());
        }
        if (spaces.young() != null
                && spaces.survivor() != null
                && spaces.survivor().capacity() > 0) {
            seen.put(Quantity.SURVIVOR, spaces.survivor().capacity());
            seen.put(
                    Quantity.EDEN, spaces.young().capacity() - spaces.survivor().capacity());
        }
    }
}
