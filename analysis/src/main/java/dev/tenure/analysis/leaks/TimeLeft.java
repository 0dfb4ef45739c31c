package dev.tenure.analysis.leaks;

import dev.tenure.analysis.leaks.Finding.Kind;
import dev.tenure.analysis.run.Recording;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The time from a recording's end until the limit is reached, if the load stays as it was, and its range. */
public record TimeLeft(long millis, long earliestMillis, long latestMillis) {
    static final TimeLeft NONE = new TimeLeft(0, 0, 0);

    /** Even exact counts say only so much about the pace to come. */
    private static final double MIN_SPREAD = 0.1;

    private static final double MAX_SPREAD = 0.8;

    /** Null if there is no leak, or no limit. All the leaks in the heap fill it together. */
    static @Nullable TimeLeft of(Evidence evidence, Finding finding, List<Finding> all) {
        if (finding.reason() == Finding.Reason.FILLED_THE_HEAP) {
            return NONE;
        }
        Window proven = evidence.proven();
        if (finding.reason().verdict() != Verdict.LEAK || proven == null) {
            return null;
        }
        Recording recording = evidence.run().recording();
        long limit = limit(recording, finding.kind());
        boolean heap = finding.kind() == Kind.HEAP;
        double used = Math.max(finding.held().bytes(), heap ? evidence.heap().floorAt(proven.end()) : 0);
        double perMinute = 0;
        double doubt = 0;
        for (Finding leak : heap ? all : List.of(finding)) {
            if (leak.kind() == finding.kind() && leak.reason().verdict() == Verdict.LEAK) {
                perMinute += leak.perMinute().bytes();
                doubt += leak.perMinute().bytes() * leak.spread();
            }
        }
        if (limit > 0 && evidence.ranOut() && (used > limit / 2.0 || !evidence.isRecent())) {
            return NONE;
        }
        if (limit == 0 || perMinute <= 0) {
            return null;
        }
        double sinceProof = recording.endMillis() - proven.end();
        // The pace is that of running time. Pauses go on taking their share, or more as the heap fills.
        double paused = Math.max(1, (proven.end() - recording.start().millis()) / proven.runningMillis());
        return atPace(
                limit - used,
                FullHeap.usableShare(recording.collector()) * limit - used,
                perMinute,
                doubt / perMinute,
                sinceProof,
                paused);
    }

    /**
     * @param leastRoom what is left if the JVM gives up before the limit
     * @param passed the milliseconds since the room was measured
     * @param slowdown the factor by which pauses may slow the pace
     */
    static TimeLeft atPace(
            double room, double leastRoom, double perMinute, double doubt, double passed, double slowdown) {
        double spread = Math.max(MIN_SPREAD, Math.min(MAX_SPREAD, doubt));
        return new TimeLeft(
                millis(room, perMinute, passed),
                millis(leastRoom, perMinute * (1 + spread), passed),
                millis(room, perMinute * (1 - spread) / slowdown, passed));
    }

    private static long millis(double room, double perMinute, double passed) {
        return Math.max(0, Math.round(room / perMinute * 60_000 - passed));
    }

    /** 0 for none. */
    private static long limit(Recording recording, Kind kind) {
        long heap = recording.flag("MaxHeapSize", 0);
        long direct = recording.flag("MaxDirectMemorySize", 0);
        return switch (kind) {
            case HEAP -> heap;
            case DIRECT_BUFFER -> direct > 0 ? direct : heap;
            case CLASS_LOADER -> recording.flag("MaxMetaspaceSize", 0);
            case THREAD -> 0;
        };
    }
}
