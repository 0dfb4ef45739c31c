package dev.tenure.lab.check;

import dev.tenure.lab.check.Problem.Kind;
import dev.tenure.simulator.flags.Flag;
import dev.tenure.simulator.flags.Settings;
import dev.tenure.simulator.flags.YoungBounds;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds what is going wrong, the gravest first. */
final class Problems {
    /** A fault in fewer of the young collections than this is a burst, such as start-up. */
    private static final double HABIT = 0.1;
    /** A heap above this share of memory leaves too little for the JVM itself, whatever it uses so far. */
    private static final double MOST_OF_MEMORY = 0.9;

    private static final Pattern OF_GENERATIONS = Pattern.compile(
            "-Xmn.*|-XX:[+-]?(G1|CMS|New(Size|Ratio)|MaxNewSize|\\w*SurvivorRatio|Pretenure|MaxGCPause).*");

    private final Reading reading;
    private final List<Problem> found = new ArrayList<>();

    Problems(Reading reading) {
        this.reading = reading;
    }

    List<Problem> all() {
        heapTooLarge();
        fullCollections();
        systemGc();
        overflow();
        collapsedThreshold();
        directBuffers();
        ignoredFlags();
        return List.copyOf(found);
    }

    private void heapTooLarge() {
        long heap = reading.figure(Quantity.MAX_HEAP);
        long memory = reading.memoryBytes;
        if (reading.flags.isSet(Flag.MaxRAM)) {
            memory = Math.min(memory == 0 ? Long.MAX_VALUE : memory, reading.flags.get(Flag.MaxRAM));
        }
        if (memory > 0 && (heap > MOST_OF_MEMORY * memory || heap + reading.nonHeapBytes > memory)) {
            found.add(new Problem(
                    Kind.HEAP_TOO_LARGE,
                    "The heap may grow to " + megabytes(heap)
                            + ", which leaves too little of the container's or machine's " + megabytes(memory)
                            + " for the rest of the JVM. The system may kill it before it throws an OutOfMemoryError.",
                    "Give it more memory, or replace -Xmx with -XX:MaxRAMPercentage=70."));
        }
    }

    private void fullCollections() {
        Map<String, Long> causes = reading.fullCollections;
        long count = causes.values().stream().mapToLong(Long::longValue).sum();
        if (count == 0) {
            return;
        }
        List<String> commonestFirst = causes.keySet().stream()
                .sorted(Comparator.comparing(cause -> -causes.getOrDefault(cause, 0L)))
                .toList();
        found.add(new Problem(
                Kind.FULL_COLLECTIONS,
                "Full collections, by cause: "
                        + commonestFirst.stream()
                                .map(cause -> cause + " (" + causes.get(cause) + ")")
                                .collect(Collectors.joining(", "))
                        + ".",
                commonestFirst.stream()
                        .map(Problems::remedy)
                        .filter(remedy -> !remedy.isEmpty())
                        .distinct()
                        .collect(Collectors.joining(" "))));
    }

    private static String remedy(String cause) {
        // These two are the last attempt before an OutOfMemoryError, which no threshold would prevent.
        if (cause.startsWith("Metadata GC Clear") || cause.startsWith("Last ditch")) {
            return "Metaspace reached its limit: raise -XX:MaxMetaspaceSize, or look for a leak of class loaders.";
        }
        if (cause.startsWith("CodeCache")) {
            return "The JVM collected to free compiled code: raise -XX:ReservedCodeCacheSize.";
        }
        if (cause.startsWith("G1 Periodic")) {
            return "G1PeriodicGCInterval asked for some: turn -XX:+G1PeriodicGCInvokesConcurrent back on.";
        }
        if (cause.startsWith("Metadata")) {
            return "Raise -XX:MetaspaceSize to what the program's classes need.";
        }
        if (cause.startsWith("Heap ") || cause.startsWith("Diagnostic") || cause.startsWith("Jvmti")) {
            return "A tool asked for some: a heap dump, a histogram or jcmd GC.run.";
        }
        return switch (cause) {
            case Reading.SYSTEM_GC -> "Those for System.gc() are the program's own doing.";
            case Reading.UNKNOWN_CAUSE -> "The GC log has every cause.";
            default -> "Old ran out of room: 'tenure explain' on a recording says what fills it.";
        };
    }

    private void systemGc() {
        if (reading.explicitCollections > 0) {
            boolean concurrent = reading.flags.isOn(Flag.ExplicitGCInvokesConcurrent);
            found.add(new Problem(
                    Kind.SYSTEM_GC,
                    "Calls of System.gc() that were seen to cause a collection: " + reading.explicitCollections + ".",
                    "Find the caller; RMI and exhausted direct memory call it too."
                            + (reading.isG1() && !concurrent
                                    ? " -XX:+ExplicitGCInvokesConcurrent shortens the pause."
                                    : "")));
        }
    }

    private void overflow() {
        if (isHabit(reading.overflowed)) {
            found.add(new Problem(
                    Kind.SURVIVOR_OVERFLOW,
                    "Survivor space overflowed in " + share(reading.overflowed)
                            + ", so objects were promoted whatever their age.",
                    "Enlarge young, or lower -XX:SurvivorRatio. 'tenure tune' finds sizes from a recording."));
        }
    }

    private void collapsedThreshold() {
        if (isHabit(reading.collapsed)) {
            found.add(new Problem(
                    Kind.COLLAPSED_THRESHOLD,
                    "The tenuring threshold had fallen to " + Reading.COLLAPSED + " or less in "
                            + share(reading.collapsed) + ", so short-lived objects reach old.",
                    reading.isParallel()
                            ? "Parallel lowers it while young collections cost more than full ones. To fix it, use"
                                    + " -XX:-UseAdaptiveSizePolicy."
                            : "Enlarge the survivor spaces, or raise -XX:TargetSurvivorRatio."));
        }
    }

    private void directBuffers() {
        if (reading.flags.isOn(Flag.DisableExplicitGC) && !Objects.equals(reading.usesDirectBuffers, false)) {
            found.add(new Problem(
                    Kind.DIRECT_BUFFERS,
                    (reading.usesDirectBuffers == null
                                    ? "If the program uses direct buffers,"
                                    : "The program uses direct buffers, and")
                            + " -XX:+DisableExplicitGC stops the System.gc() by which the JDK frees dead ones at their"
                            + " limit. That ends in an OutOfMemoryError.",
                    reading.isG1() ? "Replace it with -XX:+ExplicitGCInvokesConcurrent." : "Leave the flag out."));
        }
    }

    private void ignoredFlags() {
        Settings settings = reading.settings;
        boolean concurrent = List.of("ZGC", "Shenandoah", "Epsilon").contains(reading.collector);
        List<String> idle = settings != null
                ? settings.idleFlags()
                : reading.flags.words().stream()
                        .filter(word ->
                                concurrent && OF_GENERATIONS.matcher(word).matches())
                        .toList();
        if (!idle.isEmpty()) {
            found.add(new Problem(
                    Kind.IGNORED_FLAGS,
                    reading.collector + " ignores " + String.join(" ", idle) + ".",
                    "Leave out what has no effect."));
        }
        if (settings != null
                && reading.isG1()
                && reading.flags.isSet(Flag.MaxGCPauseMillis)
                && YoungBounds.of(reading.flags, settings.sizes().regionBytes(), (int)
                                (settings.sizes().maxHeap() / settings.sizes().regionBytes()))
                        .isFixed()) {
            found.add(new Problem(
                    Kind.IGNORED_FLAGS,
                    "Young has a fixed size, so G1 cannot size it for " + reading.flags.word(Flag.MaxGCPauseMillis)
                            + ".",
                    "Leave out -Xmn and NewRatio, or the goal."));
        }
    }

    private boolean isHabit(long collections) {
        return collections > 0 && collections >= HABIT * reading.youngSeen;
    }

    private String share(long collections) {
        return reading.youngSeen == 1
                ? "the last young collection"
                : collections + " of " + reading.youngSeen + " young collections"
                        + (reading.partial ? " that were seen" : "");
    }

    private static String megabytes(long bytes) {
        return String.format(Locale.ROOT, "%,d MB", bytes >> 20);
    }
}
