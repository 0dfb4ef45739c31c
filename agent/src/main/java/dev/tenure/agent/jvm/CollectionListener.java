package dev.tenure.agent.jvm;

import com.sun.management.GcInfo;
import dev.tenure.agent.probe.TenureProbe;
import dev.tenure.recording.event.Collection;
import dev.tenure.recording.event.Event;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryUsage;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Turns the collectors' notifications into events. One that is lost leaves a gap in the collection numbers.
 *
 * <p>For a JMX listener, the JDK converts each notification to open types, which costs more than all else that the
 * agent does for a collection. So this takes them from a hook just before that, and registers no listener.
 */
public final class CollectionListener {
    private static final long[] NO_AGES = {};

    private final CollectorBeans collectors;
    private final PoolBeans pools;
    private final @Nullable HeapMap heap;
    private final AgentAllocation agentAllocation;
    private final Consumer<Event> events;
    private final GcCounters counters = new GcCounters();
    private final @Nullable MixedCollections mixed;
    private final NotificationSwitch[] switches;

    /** Before JDK 20, G1's Remark and Cleanup pauses have no MXBean, only counters. */
    private final boolean pollsConcurrentPauses;

    private boolean stopped;
    private int young;
    private int full;
    private long concurrentPauses;
    private long concurrentMicros;

    private long promptest = Long.MAX_VALUE;

    public CollectionListener(
            CollectorBeans collectors,
            PoolBeans pools,
            @Nullable HeapMap heap,
            AgentAllocation agentAllocation,
            Consumer<Event> events) {
        this.collectors = collectors;
        this.pools = pools;
        this.heap = heap;
        this.agentAllocation = agentAllocation;
        this.events = events;
        switches = new NotificationSwitch[collectors.all().size()];
        for (int i = 0; i < switches.length; i++) {
            switches[i] = new NotificationSwitch(collectors.all().get(i));
        }
        MemoryPoolMXBean g1Old = pools.named("G1 Old");
        pollsConcurrentPauses = collectors.isG1() && collectors.all().size() == 2;
        mixed = g1Old == null ? null : new MixedCollections(g1Old, pollsConcurrentPauses);
    }

    public synchronized void start() {
        TenureProbe.onCollection(this::notified);
        keepNotified();
        young = collectors.young();
        full = collectors.full();
        concurrentPauses = counters.invocations(GcCounters.CONCURRENT);
        concurrentMicros = counters.micros(GcCounters.CONCURRENT, "time");
    }

    /** Stops listening, after a moment's wait for the notifications that are still on their way. */
    public synchronized void stop() {
        if (stopped) {
            return;
        }
        stopped = true;
        int due = collectors.young() + collectors.full();
        silence();
        long deadline = Uptime.millis() + 500;
        try {
            while (young + full < due && Uptime.millis() < deadline) {
                wait(10);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        TenureProbe.onCollection(null);
        reportConcurrentPauses();
    }

    /** Asks for no more notifications. It waits for nothing, and needs no memory. */
    public void silence() {
        for (NotificationSwitch each : switches) {
            each.release();
        }
    }

    private void keepNotified() {
        for (NotificationSwitch each : switches) {
            each.keepOn();
        }
    }

    /** Takes the collector's name, the cause and the {@link GcInfo}. */
    private void notified(Object[] notice) {
        int muted = TenureProbe.mute();
        try {
            long mark = agentAllocation.mark();
            collected((String) notice[0], (String) notice[1], (GcInfo) notice[2]);
            agentAllocation.addSince(mark);
        } catch (RuntimeException | OutOfMemoryError e) {
            // Thrown on, it would keep the application's own listeners from being called. It leaves a gap.
        } finally {
            TenureProbe.unmute(muted);
        }
    }

    private synchronized void collected(String bean, String cause, GcInfo info) {
        reportConcurrentPauses();
        Collection.Kind kind = CollectorBeans.kind(bean);
        long micros = 1_000 * info.getDuration();
        long start = startMillis(info);
        int threshold = -1;
        long[] ages = NO_AGES;
        if (kind.isNumbered()) {
            int count = collectors.sinceStart(kind, info.getId());
            if (count <= (kind == Collection.Kind.FULL ? full : young)) {
                return;
            }
            int collector = kind == Collection.Kind.FULL ? GcCounters.FULL : GcCounters.YOUNG;
            full = kind == Collection.Kind.FULL ? count : full;
            young = kind == Collection.Kind.YOUNG ? count : young;
            long entry = counters.micros(collector, "lastEntryTime");
            long exit = counters.micros(collector, "lastExitTime");
            int lastThreshold = counters.threshold();
            long[] lastAges = kind == Collection.Kind.YOUNG ? counters.ageTable() : NO_AGES;
            // The counters tell of the last collection alone, which this may no longer be.
            if (counters.invocations(collector) == info.getId() && exit > entry) {
                start = entry / 1_000;
                micros = exit - entry;
                threshold = young == collectors.young() ? lastThreshold : -1;
                ages = lastAges;
            }
        }
        Map<String, MemoryUsage> before = info.getMemoryUsageBeforeGc();
        Map<String, MemoryUsage> after = info.getMemoryUsageAfterGc();
        kind = mixed == null ? kind : mixed.classify(kind, before, after, collectors.full() > full);
        events.accept(new Collection(
                kind,
                young + full,
                cause,
                start,
                micros,
                pools.inOrder(before),
                pools.inOrder(after),
                threshold,
                ages,
                agentAllocation.total(),
                oldRegionBytes()));
        notifyAll();
    }

    /** GcInfo's clock starts only after the agents have. Without the counters, the promptest notification tells when. */
    private long startMillis(GcInfo info) {
        long delay = Uptime.millis() - info.getEndTime();
        promptest = Math.min(promptest, delay);
        long lag = counters.startUpMillis() > 0 ? Math.min(counters.startUpMillis(), delay) : promptest;
        return Math.max(0, info.getStartTime() + lag);
    }

    /** As the last collection that was reported left them; -1 if another has run since. */
    private long oldRegionBytes() {
        long bytes = heap == null ? -1 : heap.oldRegionBytes();
        return young == collectors.young() && full == collectors.full() ? bytes : -1;
    }

    /** To be called now and then. */
    public synchronized void poll() {
        keepNotified();
        reportConcurrentPauses();
    }

    /** Those that send no notification. Several since the last call share their time evenly. */
    private void reportConcurrentPauses() {
        long pauses = pollsConcurrentPauses ? counters.invocations(GcCounters.CONCURRENT) - concurrentPauses : 0;
        if (pauses <= 0) {
            return;
        }
        long micros = counters.micros(GcCounters.CONCURRENT, "time") - concurrentMicros;
        long start = counters.micros(GcCounters.CONCURRENT, "lastEntryTime") / 1_000;
        Objects.requireNonNull(mixed).classify(Collection.Kind.CONCURRENT_PAUSE, Map.of(), Map.of(), false);
        concurrentPauses += pauses;
        concurrentMicros += micros;
        for (long i = 0; i < pauses; i++) {
            events.accept(new Collection(
                    Collection.Kind.CONCURRENT_PAUSE,
                    young + full,
                    "No GC",
                    start,
                    micros / pauses,
                    List.of(),
                    List.of(),
                    -1,
                    NO_AGES,
                    agentAllocation.total(),
                    -1));
        }
    }
}
