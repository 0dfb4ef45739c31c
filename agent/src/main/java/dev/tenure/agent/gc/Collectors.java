package dev.tenure.agent.gc;

import com.sun.management.GarbageCollectorMXBean;
import dev.tenure.agent.jvm.Management;
import dev.tenure.recording.event.Collection.Kind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The JVM's collectors, and their counts since the recording began. Any thread may read those. */
public final class Collectors {
    /** Young before full, which is the order in which one pause runs them. */
    final Collector[] all;

    final GcCounters counters = new GcCounters();

    private final List<String> names = new ArrayList<>();
    private final @Nullable Collector young;
    private final @Nullable Collector full;
    private final boolean attached;
    private long youngBefore;
    private long fullBefore;

    public Collectors(boolean attached) {
        this.attached = attached;
        List<GarbageCollectorMXBean> beans = new ArrayList<>();
        for (java.lang.management.GarbageCollectorMXBean bean : Management.collectors()) {
            beans.add((GarbageCollectorMXBean) bean);
            names.add(bean.getName());
        }
        young = numbered(beans, Kind.YOUNG, GcCounters.YOUNG);
        full = numbered(beans, Kind.FULL, GcCounters.FULL);
        List<Collector> found = new ArrayList<>();
        if (young != null && full != null) {
            found.addAll(List.of(young, full));
        }
        addConcurrentPauses(beans, found);
        for (GarbageCollectorMXBean bean : withKind(beans, Kind.CONCURRENT_CYCLE)) {
            found.add(new Collector(Kind.CONCURRENT_CYCLE, bean, null));
        }
        all = found.toArray(new Collector[0]);
    }

    /** The counters are used only if they count as the MXBean does. A collection may come between the readings. */
    private @Nullable Collector numbered(List<GarbageCollectorMXBean> beans, Kind kind, int index) {
        for (GarbageCollectorMXBean bean : withKind(beans, kind)) {
            GcCounters.Pauses pauses = counters.pauses(index);
            long before = bean.getCollectionCount();
            long count = pauses == null ? -1 : pauses.count();
            return new Collector(kind, bean, count >= before && count <= bean.getCollectionCount() ? pauses : null);
        }
        return null;
    }

    /** ZGC's pauses are far shorter than the MXBeans' millisecond, and before JDK 20 those of G1 have no MXBean. */
    private void addConcurrentPauses(List<GarbageCollectorMXBean> beans, List<Collector> to) {
        List<GarbageCollectorMXBean> reporting = withKind(beans, Kind.CONCURRENT_PAUSE);
        int before = to.size();
        for (int index = young == null ? 0 : GcCounters.CONCURRENT; index <= GcCounters.CONCURRENT; index++) {
            GcCounters.Pauses pauses = isShenandoah() ? null : counters.pauses(index);
            if (pauses != null) {
                to.add(new Collector(
                        Kind.CONCURRENT_PAUSE, isG1() && !reporting.isEmpty() ? reporting.get(0) : null, pauses));
            }
        }
        if (to.size() == before) {
            for (GarbageCollectorMXBean bean : reporting) {
                to.add(new Collector(Kind.CONCURRENT_PAUSE, bean, null));
            }
        }
    }

    private static List<GarbageCollectorMXBean> withKind(List<GarbageCollectorMXBean> beans, Kind kind) {
        List<GarbageCollectorMXBean> matching = new ArrayList<>();
        for (GarbageCollectorMXBean bean : beans) {
            if (kind(bean.getName()) == kind) {
                matching.add(bean);
            }
        }
        return matching;
    }

    private static Kind kind(String bean) {
        return switch (bean) {
            case "Copy", "PS Scavenge", "G1 Young Generation" -> Kind.YOUNG;
            case "MarkSweepCompact", "PS MarkSweep", "G1 Old Generation" -> Kind.FULL;
            default -> bean.endsWith("Cycles") ? Kind.CONCURRENT_CYCLE : Kind.CONCURRENT_PAUSE;
        };
    }

    /** Counts from these figures of {@link #all}. A recording made from the launch counts as the JVM does. */
    void beginAt(Collector.Tally[] tallies) {
        if (attached && agesObjects()) {
            youngBefore = tallies[0].count();
            fullBefore = tallies[1].count();
        }
    }

    /** The number of the last collection, by these figures of {@link #all}. */
    int numberAt(Collector.Tally[] tallies) {
        return agesObjects() ? (int) (tallies[0].count() - youngBefore + tallies[1].count() - fullBefore) : 0;
    }

    /** Those of the MXBeans. */
    public List<String> names() {
        return List.copyOf(names);
    }

    /** The index of its MXBean among the {@link #names}; -1 if it has none. */
    int indexOf(Collector collector) {
        return collector.bean() == null ? -1 : names.indexOf(collector.bean().getName());
    }

    /** Whether this is Serial, Parallel or G1, whose young collections clear weak handles and count ages. */
    public boolean agesObjects() {
        return young != null && full != null;
    }

    public boolean isG1() {
        return names.contains("G1 Young Generation");
    }

    /** Its counters take the concurrent phases for pauses, so only its MXBean can be used. */
    public boolean isShenandoah() {
        return names.contains("Shenandoah Pauses");
    }

    /** Whether causes, thresholds and exact times can be read. */
    public boolean haveCounters() {
        return counters.exist();
    }

    /** That of the last collection. */
    public String lastCause() {
        return counters.cause();
    }

    public int young() {
        return young == null ? 0 : (int) (young.count() - youngBefore);
    }

    public int full() {
        return full == null ? 0 : (int) (full.count() - fullBefore);
    }

    /** The number of the last collection. */
    public int number() {
        return young() + full();
    }

    /** A number that grows with every pause, and takes a few loads to read. */
    public long pauses() {
        long pauses = 0;
        for (Collector collector : all) {
            pauses += collector.kind() == Kind.CONCURRENT_CYCLE ? 0 : collector.count();
        }
        return pauses;
    }

    /** A number that grows with every pause that may find objects in old dead. */
    public long oldPauses() {
        long pauses = 0;
        for (Collector collector : all) {
            pauses += collector.kind() == Kind.YOUNG ? 0 : collector.count();
        }
        return pauses;
    }
}
