package dev.tenure.agent.jvm;

import dev.tenure.recording.event.Collection;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The collectors' MXBeans, and their counts since the recording began. */
public final class CollectorBeans {
    private final List<GarbageCollectorMXBean> all = ManagementFactory.getGarbageCollectorMXBeans();
    private final @Nullable GarbageCollectorMXBean young = first(Collection.Kind.YOUNG);
    private final @Nullable GarbageCollectorMXBean full = first(Collection.Kind.FULL);
    private final long youngBefore;
    private final long fullBefore;

    /** A recording made from the launch counts as the JVM does. */
    public CollectorBeans(boolean attached) {
        youngBefore = attached ? count(young) : 0;
        fullBefore = attached ? count(full) : 0;
    }

    static Collection.Kind kind(String bean) {
        return switch (bean) {
            case "Copy", "PS Scavenge", "G1 Young Generation" -> Collection.Kind.YOUNG;
            case "MarkSweepCompact", "PS MarkSweep", "G1 Old Generation" -> Collection.Kind.FULL;
            default -> bean.endsWith("Cycles") ? Collection.Kind.CONCURRENT_CYCLE : Collection.Kind.CONCURRENT_PAUSE;
        };
    }

    List<GarbageCollectorMXBean> all() {
        return all;
    }

    public List<Class<?>> beanClasses() {
        return all.isEmpty() ? List.of() : List.of(all.get(0).getClass());
    }

    /** Whether this is Serial, Parallel or G1, whose young collections clear references and count ages. */
    public boolean agesObjects() {
        return young != null;
    }

    public boolean isG1() {
        return young != null && young.getName().startsWith("G1");
    }

    public int young() {
        return sinceStart(Collection.Kind.YOUNG, count(young));
    }

    public int full() {
        return sinceStart(Collection.Kind.FULL, count(full));
    }

    int sinceStart(Collection.Kind kind, long count) {
        return (int) (count - (kind == Collection.Kind.FULL ? fullBefore : youngBefore));
    }

    private @Nullable GarbageCollectorMXBean first(Collection.Kind kind) {
        for (GarbageCollectorMXBean bean : all) {
            if (kind(bean.getName()) == kind) {
                return bean;
            }
        }
        return null;
    }

    private static long count(@Nullable GarbageCollectorMXBean bean) {
        return bean == null ? 0 : bean.getCollectionCount();
    }
}
