package dev.tenure.analysis.history;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where the time of a pause went, as far as its source tells.
 *
 * @param phases in milliseconds; of work that threads share, the slowest thread's
 * @param safepointMillis how long the application's threads took to stop, which comes on top of the pause; or -1
 */
public record Timing(
        Map<Phase, Double> phases,
        double safepointMillis,
        @Nullable Cpu cpu) {
    /** What the whole process used during the pause, in steps of 10 ms. */
    public record Cpu(double userMillis, double systemMillis) {}

    public static final Timing UNKNOWN = new Timing(Map.of(), -1, null);

    /** One of HotSpot's names for a part of a phase. */
    public record Part(Phase phase, String name) {}

    /** By the first character of their names, as every line of a detailed log is looked up. */
    private static final Part[][] PARTS = new Part[128][0];

    static {
        for (Phase phase : Phase.values()) {
            for (String name : phase.names) {
                Part[] others = PARTS[name.charAt(0)];
                PARTS[name.charAt(0)] = Arrays.copyOf(others, others.length + 1);
                PARTS[name.charAt(0)][others.length] = new Part(phase, name);
            }
        }
    }

    /** The part whose name stands in the text at this index, or null. */
    public static @Nullable Part partAt(String text, int at) {
        if (at < text.length() && text.charAt(at) < PARTS.length) {
            for (Part part : PARTS[text.charAt(at)]) {
                if (text.startsWith(part.name(), at)) {
                    return part;
                }
            }
        }
        return null;
    }

    /** Gathers the times of one pause. */
    public static final class Builder {
        private final Map<Part, Double> parts = new HashMap<>();
        private double safepointMillis = -1;
        private @Nullable Cpu cpu;

        /** Of a part that is given twice, for two threads or at two levels of logging, the longer time counts. */
        public void add(Part part, double millis) {
            parts.merge(part, millis, Math::max);
        }

        /** The first that follows a pause is its own. */
        public void safepoint(double millis) {
            safepointMillis = safepointMillis < 0 ? millis : safepointMillis;
        }

        /** The first that follows a pause is its own. */
        public void cpu(double userMillis, double systemMillis) {
            cpu = cpu == null ? new Cpu(userMillis, systemMillis) : cpu;
        }

        Timing build(GcEvent.Kind kind) {
            Map<Phase, Double> phases = new EnumMap<>(Phase.class);
            parts.forEach((part, millis) -> phases.merge(part.phase(), millis, Double::sum));
            if (phases.containsKey(Phase.COPYING)) {
                phases.remove(Phase.EVACUATION);
            }
            if (kind == GcEvent.Kind.FULL) {
                // A full collection does these within its marking.
                double within =
                        phases.getOrDefault(Phase.REFERENCES, 0.0) + phases.getOrDefault(Phase.CLASS_UNLOADING, 0.0);
                phases.computeIfPresent(Phase.MARKING, (phase, millis) -> Math.max(0, millis - within));
            }
            return new Timing(phases, safepointMillis, cpu);
        }
    }
}
