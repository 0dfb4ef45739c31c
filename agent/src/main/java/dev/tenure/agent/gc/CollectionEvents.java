package dev.tenure.agent.gc;

import com.sun.management.GcInfo;
import dev.tenure.agent.jvm.PoolBeans;
import dev.tenure.recording.event.Collection;
import dev.tenure.recording.event.Collection.Kind;
import dev.tenure.recording.event.Pool;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Works out from consecutive readings which collections ran between them. The JVM keeps the details of each collector's
 * last run alone. If it ran several times, the earlier runs have no pools, and share the rest of its total time.
 */
final class CollectionEvents {
    private static final long[] NO_AGES = {};

    /** A young collection that ends this close to a full one is part of the same pause, and has the same cause. */
    private static final long SAME_PAUSE_MICROS = 5_000;

    private record Run(
            Collector collector,
            long startMicros,
            long micros,
            @Nullable GcInfo info,
            boolean isLast) {
        Kind kind() {
            return collector.kind();
        }
    }

    private final Collectors collectors;
    private final PoolBeans pools;
    private final @Nullable G1Phases g1;
    private Reading before;
    private int number;
    private long clockLagMillis = Long.MAX_VALUE;
    private long startUpMillis;

    CollectionEvents(Collectors collectors, PoolBeans pools, Reading first) {
        this.collectors = collectors;
        this.pools = pools;
        before = first;
        g1 = collectors.isG1() ? new G1Phases(pools.names().indexOf("G1 Old Gen"), first) : null;
        number = collectors.numberAt(first.tallies());
    }

    void addTo(List<Collection> collections, Reading now) {
        List<Run> runs = runsUntil(now);
        Run lastNumbered = null;
        for (Run run : runs) {
            lastNumbered = run.kind().isNumbered() ? run : lastNumbered;
        }
        for (Run run : runs) {
            number += run.kind().isNumbered() ? 1 : 0;
            collections.add(event(run, now, lastNumbered));
        }
        before = now;
    }

    @SuppressWarnings("ReferenceEquality")
    private Collection event(Run run, Reading now, @Nullable Run lastNumbered) {
        GcInfo info = run.info();
        List<Pool> found = info == null ? List.of() : pools.inOrder(info.getMemoryUsageBeforeGc());
        List<Pool> left = info == null ? List.of() : pools.inOrder(info.getMemoryUsageAfterGc());
        Kind kind = run.kind();
        String cause = lastNumbered == null || sharesCause(run, lastNumbered) ? now.cause() : Collection.UNKNOWN_CAUSE;
        boolean lastYoung = kind == Kind.YOUNG && run.isLast();
        if (g1 != null) {
            cause = g1.cause(kind, cause);
            kind = g1.classify(kind, found, left, now.oldUsedAfter(), lastNumbered != null && run != lastNumbered);
        }
        return new Collection(
                kind,
                number,
                cause,
                run.startMicros() / 1_000,
                run.micros(),
                found,
                left,
                lastYoung || run == lastNumbered ? now.threshold() : -1,
                lastYoung ? now.ageTable() : NO_AGES,
                now.agentBytes(),
                run == lastNumbered ? now.oldRegionBytes() : -1,
                collectors.indexOf(run.collector()));
    }

    private static boolean sharesCause(Run run, Run last) {
        return run.kind() == last.kind() || last.startMicros() - run.startMicros() - run.micros() < SAME_PAUSE_MICROS;
    }

    private List<Run> runsUntil(Reading now) {
        List<Run> runs = new ArrayList<>();
        for (int i = 0; i < collectors.all.length; i++) {
            Collector.Tally tally = now.tallies()[i];
            long count = tally.count() - before.tallies()[i].count();
            if (count <= 0) {
                continue;
            }
            Collector collector = collectors.all[i];
            long start = tally.lastStartMicros() >= 0 ? tally.lastStartMicros() : 1_000 * startMillis(tally, now);
            long rest = Math.max(0, tally.totalMicros() - before.tallies()[i].totalMicros() - tally.lastMicros());
            for (long back = count - 1; back > 0; back--) {
                long each = rest / (count - 1);
                insert(runs, new Run(collector, Math.max(0, start - back * each), each, null, false));
            }
            insert(runs, new Run(collector, start, tally.lastMicros(), tally.last(), true));
        }
        return runs;
    }

    /** By start. Sorting through the JDK would fix its choice of algorithm before the application can make it. */
    private static void insert(List<Run> runs, Run run) {
        int at = runs.size();
        while (at > 0 && runs.get(at - 1).startMicros() > run.startMicros()) {
            at--;
        }
        runs.add(at, run);
    }

    /** GcInfo's clock starts only after the agents have. Without the counters, the promptest reading tells when. */
    private long startMillis(Collector.Tally tally, Reading now) {
        GcInfo info = tally.last();
        if (info == null) {
            return now.millis();
        }
        startUpMillis = startUpMillis > 0 ? startUpMillis : collectors.counters.startUpMillis();
        clockLagMillis = Math.min(clockLagMillis, now.millis() - info.getEndTime());
        return Math.max(
                0,
                info.getStartTime() + (startUpMillis > 0 ? Math.min(startUpMillis, clockLagMillis) : clockLagMillis));
    }
}
