package dev.tenure.check;

import static dev.tenure.recording.Tenuring.isFull;

import dev.tenure.analysis.history.GcEvent;
import dev.tenure.inspector.attach.Counters;
import dev.tenure.inspector.attach.Jvm;
import dev.tenure.inspector.attach.Watchdog;
import dev.tenure.inspector.status.GcCount;
import dev.tenure.inspector.status.Pool.Role;
import dev.tenure.inspector.status.Status;
import dev.tenure.inspector.status.StatusReader;
import dev.tenure.inspector.status.Tenuring;
import dev.tenure.simulator.flags.Flag;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A JVM's counters describe only its last collection. This reads them after each one that it is quick enough to see. */
final class CollectionWatch {
    private static final Duration BRIEFLY = Duration.ofSeconds(1);
    private static final Duration POLL = Duration.ofMillis(5);

    private final Jvm jvm;
    private final Reading reading;
    private final StatusReader reader;
    private long young;
    private long full;
    private long all;
    private long causesSeen;

    CollectionWatch(Jvm jvm, Reading reading) {
        this.jvm = jvm;
        this.reading = reading;
        this.reader = StatusReader.fromOutside(jvm);
    }

    /** With no time given, it watches only a JVM that has run full collections for unknown causes, and briefly. */
    void follow(@Nullable Duration time) {
        long start = System.nanoTime();
        boolean looked = look();
        while (jvm.alive()) {
            Duration wanted = time != null ? time : !looked || (full > 0 && causesSeen == 0) ? BRIEFLY : Duration.ZERO;
            if (System.nanoTime() - start >= wanted.toNanos()) {
                break;
            }
            Watchdog.pause(POLL);
            looked |= look();
        }
        long unknown = reader.sample().count(GcCount.Kind.FULL) - causesSeen;
        reading.sawFull(Reading.UNKNOWN_CAUSE, unknown);
        if (unknown > 0 || (time == null && young > reading.symptoms.youngCollections())) {
            reading.notes.add("A JVM's counters describe only its last collection. To see more of them, add"
                    + " --duration 30s, or check its GC log or a recording.");
        }
    }

    /** Returns false if a collection was under way, as its count comes before its cause. */
    private boolean look() {
        Counters counters = jvm.counters();
        Status status = reader.sample();
        if (!List.of("No GC", "").contains(counters.text("sun.gc.cause"))) {
            return false;
        }
        long total = status.collections().stream().mapToLong(GcCount::count).sum();
        String cause = Objects.requireNonNullElse(status.lastCause(), "");
        boolean fullCameLast =
                counters.number("sun.gc.collector.1.lastExitTime") > counters.number("sun.gc.collector.0.lastExitTime");
        if (status.count(GcCount.Kind.FULL) > full && fullCameLast) {
            reading.sawFull(cause, 1);
            causesSeen++;
        } else if (total > all && (cause.equals(Reading.SYSTEM_GC) || cause.equals("Allocation Stall"))) {
            reading.symptoms.add(GcEvent.counted(GcEvent.Kind.CYCLE, cause, GcEvent.Tenuring.UNKNOWN, false));
        }
        Tenuring tenuring = status.tenuring();
        if (status.count(GcCount.Kind.YOUNG) > young && tenuring != null) {
            reading.sawYoung(tenuring.threshold(), overflowed(status, tenuring));
        }
        young = status.count(GcCount.Kind.YOUNG);
        full = status.count(GcCount.Kind.FULL);
        all = total;
        return true;
    }

    private boolean overflowed(Status status, Tenuring tenuring) {
        if (reading.isParallel()) {
            return jvm.counters().number("sun.gc.policy.survivorOverflowed") != 0
                    || status.poolsOf(Role.SURVIVOR).stream()
                            .anyMatch(space -> isFull(space.used(), space.committedBytes()));
        }
        double capacity = tenuring.desiredSurvivorBytes() / reading.flags.share(Flag.TargetSurvivorRatio);
        long survivors =
                tenuring.bytesByAge().stream().mapToLong(Long::longValue).sum();
        return isFull(survivors, (long) capacity);
    }
}
