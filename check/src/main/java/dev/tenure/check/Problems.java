package dev.tenure.check;

import dev.tenure.analysis.diagnosis.Problem;
import dev.tenure.analysis.diagnosis.Problem.Kind;
import dev.tenure.analysis.history.GarbageCollector;
import dev.tenure.simulator.flags.Flag;
import dev.tenure.simulator.flags.Settings;
import dev.tenure.simulator.flags.YoungBounds;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;

/** Adds what is wrong with a JVM's flags to the diagnosis of its collections. */
final class Problems {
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
        List<Problem> diagnosed = reading.diagnosis().problems();
        // Being killed for memory is worse than all but running out of it.
        diagnosed.stream()
                .filter(problem -> problem.kind().compareTo(Kind.HEAP_TOO_LARGE) < 0)
                .forEach(found::add);
        heapTooLarge();
        diagnosed.stream()
                .filter(problem -> problem.kind().compareTo(Kind.HEAP_TOO_LARGE) > 0)
                .forEach(found::add);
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
        boolean concurrent = reading.collector.isConcurrent() || reading.collector == GarbageCollector.EPSILON;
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

    private static String megabytes(long bytes) {
        return String.format(Locale.ROOT, "%,d MB", bytes >> 20);
    }
}
