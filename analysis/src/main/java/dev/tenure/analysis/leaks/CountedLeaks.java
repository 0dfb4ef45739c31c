package dev.tenure.analysis.leaks;

import dev.tenure.analysis.leaks.Finding.Amount;
import dev.tenure.analysis.leaks.Finding.Kind;
import dev.tenure.analysis.leaks.Finding.Reason;
import dev.tenure.analysis.leaks.Trend.Shape;
import dev.tenure.analysis.run.Recording;
import dev.tenure.analysis.run.SampleTable;
import dev.tenure.analysis.site.Measure;
import dev.tenure.analysis.site.Site;
import dev.tenure.analysis.site.Sites;
import dev.tenure.recording.event.Frame;
import dev.tenure.recording.event.LoaderCount;
import dev.tenure.recording.event.Usage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Judges what the JVM counts exactly: class loaders, classes, direct buffers, threads, and the heap as a whole. */
final class CountedLeaks {
    // Growth below these is not reported.
    private static final int MIN_LOADERS = 8;
    private static final int MIN_THREADS = 16;
    private static final int MIN_CLASSES = 1_000;
    private static final double MIN_SHARE_OF_HEAP = 0.1;

    /** A large application may load new classes steadily for this long, and only be starting. */
    private static final long START_UP_MILLIS = 300_000;

    private final Evidence evidence;
    private final Recording recording;
    private final Window whole;
    private final List<Finding> findings = new ArrayList<>();

    CountedLeaks(Evidence evidence) {
        this.evidence = evidence;
        recording = evidence.run().recording();
        whole = Window.until(evidence.run(), recording.endMillis());
    }

    /** The heap as a whole is judged only if no site has grown: the leak may be where the agent cannot see. */
    List<Finding> findings(boolean wholeHeap) {
        Counter metaspace = counter(usage ->
                evidence.run().history().pools().metaspace(usage.pools()).used());
        loaders(metaspace);
        Window proven = evidence.proven();
        if (findings.isEmpty() && proven != null && proven.runningMillis() > START_UP_MILLIS) {
            judge(Kind.CLASS_LOADER, "", counter(Usage::loadedClasses), MIN_CLASSES, metaspace, null);
        }
        Counter direct = counter(usage -> direct(usage, Usage.Buffers::bytes));
        Counter buffers = counter(usage -> direct(usage, Usage.Buffers::count));
        judge(Kind.DIRECT_BUFFER, "", direct, HeapLeaks.MIN_BYTES, direct, buffers);
        long stackBytes = 1024 * Math.max(1, recording.flag("ThreadStackSize", 1024));
        Counter threads = counter(Usage::threads);
        judge(Kind.THREAD, "", threads, MIN_THREADS, counter(usage -> usage.threads() * stackBytes), threads);
        boolean settled = recording.start().followsSamples()
                ? !recording.isG1()
                : evidence.oldMillis().size() >= 3;
        if (wholeHeap && (settled || recording.lastUsage().fullCollections() > 0) && evidence.isRecent()) {
            double least = MIN_SHARE_OF_HEAP * recording.flag("MaxHeapSize", Long.MAX_VALUE);
            judge(Kind.HEAP, "", evidence.heap(), least, evidence.heap(), new Counter());
        }
        return findings;
    }

    private void loaders(Counter metaspace) {
        recording.all(LoaderCount.class).stream()
                .collect(Collectors.groupingBy(LoaderCount::type, TreeMap::new, Collectors.toList()))
                .forEach((type, counts) -> {
                    // Only changes are written, each with a reading of the other counters.
                    TreeMap<Long, Integer> alive = new TreeMap<>(Map.of(Long.MIN_VALUE, 0));
                    counts.forEach(count -> alive.put(count.millis(), count.alive()));
                    Counter loaders = counter(usage ->
                            alive.headMap(usage.millis(), true).lastEntry().getValue());
                    String example = counts.get(counts.size() - 1).example();
                    String subject = type + (example.isEmpty() ? "" : ", which defines " + example);
                    judge(Kind.CLASS_LOADER, subject, loaders, MIN_LOADERS, metaspace, loaders);
                });
    }

    /** Judges by one counter, and reports the bytes and the count; without a count, the judged one. */
    private void judge(
            Kind kind, String subject, Counter judged, double least, Counter bytes, @Nullable Counter count) {
        // Threads end by themselves. All else needs an old collection to go.
        boolean provable = kind == Kind.THREAD || evidence.isRecent();
        Window proven = evidence.proven();
        Window window = kind != Kind.THREAD && provable && proven != null ? proven : whole;
        Trend trend = Trend.of(judged::floorAt, window.byTime());
        // The last reading may come before the cleaners have run, and no later one corrects it.
        if (trend.growth() < Math.max(least, 2 * judged.largestFall())
                || window.growth(judged.settled()::floorAt) < least / 2) {
            return;
        }
        Shape shape = Trend.shape(judged::floorAt, window, 0, /* drivesAllocation= */ false);
        if (kind != Kind.HEAP && trend.shape(0) == Shape.STEADY) {
            // These need not follow what the heap sees of the load.
            shape = Shape.STEADY;
        }
        Reason reason;
        if (shape == Shape.LEVELLING && !evidence.ranOut()) {
            reason = Reason.LEVELS_OFF;
        } else if (kind == Kind.THREAD) {
            reason = shape == Shape.STEADY && recording.usages().size() > 3 ? Reason.KEEPS_GROWING : Reason.TOO_SHORT;
        } else {
            reason = evidence.reason(shape);
        }
        Counter things = count == null ? judged : count;
        Amount grown = new Amount(
                Trend.of(bytes::floorAt, window.byTime()).growth(),
                Trend.of(things::floorAt, window.byTime()).growth());
        findings.add(new Finding(
                kind,
                reason,
                siteOf(kind),
                subject,
                new Amount(bytes.floorAt(window.end()), things.floorAt(window.end())),
                grown.times(window.perMinute()),
                trend.spread(0),
                (int) evidence.oldMillis().stream()
                        .filter(millis -> millis > window.halfway())
                        .count(),
                null));
    }

    /** The site with the most bytes not seen to die that were allocated in making such a thing. */
    private @Nullable Site siteOf(Kind kind) {
        List<String> makers = switch (kind) {
            case CLASS_LOADER -> List.of("java.lang.ClassLoader.<init>", "java.lang.ClassLoader.defineClass");
            case DIRECT_BUFFER -> List.of("java.nio.ByteBuffer.allocateDirect");
            case THREAD -> List.of("java.lang.Thread.<init>");
            case HEAP -> List.of();
        };
        SampleTable samples = recording.samples();
        Map<Integer, Boolean> makes = new HashMap<>();
        Map<Integer, Long> bySite = new HashMap<>();
        for (int sample = 0; sample < samples.count(); sample++) {
            boolean late = samples.millis(sample) > whole.byTime()[0];
            if (late
                    && samples.deadBy(sample) == SampleTable.NEVER
                    && !samples.isEliminated(sample)
                    && makes.computeIfAbsent(samples.stack(sample), stack -> passes(stack, makers))) {
                bySite.merge(evidence.run().sites().of(sample), samples.weight(sample), Long::sum);
            }
        }
        return bySite.isEmpty()
                ? null
                : Sites.one(
                        evidence.run(),
                        Measure.LIVE,
                        Collections.max(bySite.entrySet(), Map.Entry.comparingByValue())
                                .getKey());
    }

    private boolean passes(int stack, List<String> methods) {
        for (Frame frame : recording.symbols().stack(stack)) {
            if (methods.contains(frame.className() + "." + frame.method())) {
                return true;
            }
        }
        return false;
    }

    private Counter counter(ToLongFunction<Usage> reading) {
        Counter counter = new Counter();
        recording.usages().forEach(usage -> counter.add(usage.millis(), reading.applyAsLong(usage)));
        return counter;
    }

    private static long direct(Usage usage, ToLongFunction<Usage.Buffers> figure) {
        return usage.buffers().stream()
                .filter(pool -> pool.name().equals("direct"))
                .mapToLong(figure)
                .sum();
    }
}
