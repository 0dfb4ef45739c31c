package dev.tenure.analysis.summary;

import static dev.tenure.analysis.Units.bytes;
import static dev.tenure.analysis.Units.millis;

import dev.tenure.analysis.history.Change;
import dev.tenure.analysis.history.GcEvent;
import dev.tenure.analysis.history.GcEvent.Failure;
import dev.tenure.analysis.history.GcEvent.Kind;
import dev.tenure.analysis.history.Phase;
import dev.tenure.analysis.history.Source;
import dev.tenure.analysis.history.Timing;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A pause, and why it took as long as it did.
 *
 * @param reasons sentences, the most telling first; empty if the source shows none
 */
public record LongPause(GcEvent event, List<String> reasons) {
    /** A part of a pause is named if it took this share of it. */
    private static final double MUCH = 0.3;

    /** User and system time are each counted in steps of 10 ms. */
    private static final double CPU_ERROR_MILLIS = 20;

    /** Even one thread would have used all of the pause's time, if it had been let run. */
    private static final double STARVED = 0.75;

    public static LongPause of(GcEvent event, Source source) {
        List<String> reasons = new ArrayList<>();
        Timing timing = event.timing();
        if (timing.safepointMillis() >= MUCH * event.stoppedMillis() && timing.safepointMillis() >= 1) {
            reasons.add("Threads took another " + millis(timing.safepointMillis())
                    + " to stop for it (time to safepoint), as when one runs a long counted loop or has no CPU.");
        }
        if (timing.cpu() != null) {
            addCpu(reasons, timing.cpu(), event.millis());
        }
        if (event.failure() == Failure.EVACUATION || event.failure() == Failure.PROMOTION) {
            reasons.add("It ran out of room to copy to, which is slow to undo.");
        }
        int others = reasons.size();
        timing.phases().entrySet().stream()
                .filter(phase -> phase.getValue() > 0 && phase.getValue() >= MUCH * event.stoppedMillis())
                .sorted(Map.Entry.<Phase, Double>comparingByValue().reversed())
                .forEach(phase -> reasons.add(millis(Math.min(phase.getValue(), event.millis())) + " went to "
                        + work(phase.getKey(), source) + "."));
        if (reasons.isEmpty() && event.kind() != Kind.PHASE && !timing.phases().isEmpty()) {
            reasons.add("No single phase took much of it.");
        }
        String volume = volume(event);
        if (volume != null && (others == 0 || reasons.size() > others)) {
            reasons.add(volume);
        }
        return new LongPause(event, List.copyOf(reasons));
    }

    private static void addCpu(List<String> reasons, Timing.Cpu cpu, double pauseMillis) {
        double used = cpu.userMillis() + cpu.systemMillis();
        if (used + CPU_ERROR_MILLIS < STARVED * pauseMillis) {
            reasons.add("The JVM got only " + millis(used)
                    + " of CPU in it: it was starved by a CPU limit or a busy machine, or waited for swap or a disk.");
        } else if (cpu.systemMillis() > cpu.userMillis() + CPU_ERROR_MILLIS) {
            reasons.add("The kernel took " + millis(cpu.systemMillis())
                    + " of its CPU time, as when the heap's pages are first touched (see -XX:+AlwaysPreTouch).");
        }
    }

    private static String work(Phase phase, Source source) {
        // A log takes the copying out of the scans that lead to it, and JFR does not.
        String led = source == Source.JFR ? " and copying what they lead to" : "";
        return switch (phase) {
            case ROOTS -> "scanning roots (threads' stacks, classes and compiled code)" + led;
            case REMEMBERED_SETS -> "scanning remembered sets (references from old objects to young ones)" + led;
            case COPYING -> "copying the survivors";
            case EVACUATION -> "finding and copying the survivors";
            case REFERENCES -> "processing soft, weak, final and phantom references";
            case MARKING -> "marking what is live";
            case COMPACTION -> "compacting what is live";
            case CLASS_UNLOADING -> "unloading classes";
        };
    }

    /** The work of a collection goes with the bytes that survive it. */
    private static @Nullable String volume(GcEvent event) {
        Change heap = event.spaces().heap();
        Change survivor = event.spaces().survivor();
        if (event.kind() == Kind.FULL && heap != null) {
            return bytes(heap.after()) + " of the heap stayed in use.";
        }
        return event.kind() == Kind.YOUNG && survivor != null && event.promotedBytes() >= 0
                ? bytes(survivor.after() + event.promotedBytes()) + " survived it."
                : null;
    }
}
