package dev.tenure.analysis.jfr;

import dev.tenure.analysis.AnalysisException;
import dev.tenure.analysis.run.Recording;
import dev.tenure.analysis.run.RecordingLoader;
import dev.tenure.recording.event.Allocation;
import dev.tenure.recording.event.End;
import dev.tenure.recording.event.Event;
import dev.tenure.recording.event.Frame;
import dev.tenure.recording.event.Name;
import dev.tenure.recording.event.Sampling;
import dev.tenure.recording.event.Stack;
import dev.tenure.recording.event.Start;
import dev.tenure.recording.event.Unobserved;
import dev.tenure.recording.event.Usage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import jdk.jfr.consumer.EventStream;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedStackTrace;
import jdk.jfr.consumer.RecordedThread;
import org.jspecify.annotations.Nullable;

/** Makes a recording of JFR's allocation samples. JFR does not follow them, and most of them have no size. */
final class JfrAllocations {
    /** A virtual thread's sample has its carrier's weight, and a busy carrier's first sample comes within this time. */
    private static final long CARRIERS_SETTLED_NANOS = 1_000_000_000;

    private record Sample(long nanos, int type, int stack, int thread, long threadId, boolean virtual, long weight) {}

    private final List<Sample> throttled = new ArrayList<>();

    /** Of the events at the ends of threads' buffers, which are all that JDK 15 and older have. */
    private final List<Sample> byBuffers = new ArrayList<>();

    private final Map<Long, Long> threadStarts = new HashMap<>();
    private final List<Event> definitions = new ArrayList<>();
    private final Map<String, Integer> names = new HashMap<>();
    private final IdentityHashMap<Frame, Integer> frames = new IdentityHashMap<>();

    /** Within a chunk, the JDK's reader gives one object for each stack. */
    private final IdentityHashMap<@Nullable RecordedStackTrace, Integer> stacks = new IdentityHashMap<>();

    private final JfrStacks namer = new JfrStacks();

    private int stackCount;

    void subscribe(EventStream events) {
        events.onFlush(namer::trim);
        events.onEvent("jdk.ObjectAllocationSample", event -> add(throttled, event, "weight"));
        events.onEvent("jdk.ObjectAllocationInNewTLAB", event -> add(byBuffers, event, "tlabSize"));
        events.onEvent("jdk.ObjectAllocationOutsideTLAB", event -> add(byBuffers, event, "allocationSize"));
        events.onEvent("jdk.ThreadStart", event -> {
            RecordedThread thread = event.getThread("thread");
            // JFR also reports the thread that starts it, which has no parent.
            if (thread != null && event.hasField("parentThread") && event.getThread("parentThread") != null) {
                threadStarts.put(thread.getJavaThreadId(), JfrCollections.nanos(event.getStartTime()));
            }
        });
        events.onFlush(stacks::clear);
    }

    private void add(List<Sample> samples, RecordedEvent event, String weight) {
        RecordedThread thread = event.getThread();
        if (event.getLong(weight) > 0) {
            samples.add(new Sample(
                    JfrCollections.nanos(event.getStartTime()),
                    name(namer.typeName(event.getClass("objectClass"))),
                    stacks.computeIfAbsent(event.getStackTrace(), this::define),
                    name(thread == null ? "" : Objects.requireNonNullElse(thread.getJavaName(), "")),
                    thread == null ? -1 : thread.getJavaThreadId(),
                    thread != null && thread.hasField("virtual") && thread.getBoolean("virtual"),
                    event.getLong(weight)));
        }
    }

    private int name(String text) {
        return names.computeIfAbsent(text, added -> {
            definitions.add(new Name(text));
            return names.size();
        });
    }

    private int define(@Nullable RecordedStackTrace stack) {
        int[] ids = namer.frames(stack).stream()
                .mapToInt(frame -> frames.computeIfAbsent(frame, added -> {
                    definitions.add(frame);
                    return frames.size();
                }))
                .toArray();
        definitions.add(new Stack(ids, stack != null && stack.isTruncated()));
        return stackCount++;
    }

    boolean isEmpty() {
        return throttled.isEmpty() && byBuffers.isEmpty();
    }

    Recording recording(String name, JfrJvm jvm, JfrFile.Extent extent) {
        if (isEmpty()) {
            throw new AnalysisException(
                    name + " has no allocation samples. Record it with settings=profile, or use 'tenure record'.");
        }
        RecordingLoader loader = new RecordingLoader(name);
        loader.accept(new Start(
                Objects.requireNonNullElse(jvm.version, ""),
                jvm.jdk,
                0,
                extent.start().toEpochMilli(),
                0,
                /* attached= */ true,
                0,
                0,
                List.of(),
                List.of(jvm.collector.toString()),
                List.of(),
                /* followsSamples= */ false));
        loader.accept(usage(0, 0));
        loader.accept(new Sampling(Sampling.Source.JFR));
        loader.accept(new Unobserved(Unobserved.Aspect.SURVIVAL, "JFR does not follow its allocation samples"));
        definitions.forEach(loader);
        long allocated = addSamples(loader, extent);
        long end = Math.round(extent.spanMillis());
        loader.accept(usage(end, allocated));
        if (!extent.lostEnd()) {
            loader.accept(new End(end, false, ""));
        }
        return loader.recording();
    }

    /**
     * The weight of a throttled sample is what its thread allocated since its last one. For the first of a thread that is
     * older than the recording or than a gap in it, that may be days of allocation, so it gets no more than the median weight.
     */
    private long addSamples(RecordingLoader loader, JfrFile.Extent extent) {
        long startNanos = JfrCollections.nanos(extent.start());
        // The events at buffers are the more exact, but another recording may have turned them on for a while only.
        boolean exact = spanNanos(byBuffers) >= spanNanos(throttled) * 0.9;
        List<Sample> samples = exact ? byBuffers : throttled;
        samples.sort(Comparator.comparingLong(Sample::nanos));
        long median = samples.stream().mapToLong(Sample::weight).sorted().toArray()[(samples.size() - 1) / 2];
        Map<Long, Long> countedSince = new HashMap<>(threadStarts);
        long total = 0;
        for (Sample sample : samples) {
            long resumed = Objects.requireNonNullElse(extent.resumedAtNanos().floor(sample.nanos()), startNanos);
            Long since =
                    sample.virtual() ? null : countedSince.put(sample.threadId(), Math.max(resumed, sample.nanos()));
            boolean first = sample.virtual()
                    ? sample.nanos() - resumed < CARRIERS_SETTLED_NANOS
                    : since == null || since < resumed;
            long weight = first && !exact ? Math.min(median, sample.weight()) : sample.weight();
            long millis = Math.max(0, (sample.nanos() - startNanos) / 1_000_000);
            loader.accept(new Allocation(
                    millis, 0, sample.type(), sample.stack(), sample.thread(), 1, weight, Allocation.Placement.HEAP));
            total += weight;
        }
        return total;
    }

    /** Negative if there are none. */
    private static long spanNanos(List<Sample> samples) {
        LongSummaryStatistics moments =
                samples.stream().mapToLong(Sample::nanos).summaryStatistics();
        return samples.isEmpty() ? -1 : moments.getMax() - moments.getMin();
    }

    private static Usage usage(long millis, long allocatedBytes) {
        return new Usage(millis, List.of(), List.of(), 0, 0, 0, 0, 0, 0, allocatedBytes, 0, 0, -1);
    }
}
