package dev.tenure.agent.survival;

import dev.tenure.agent.gc.Collectors;
import dev.tenure.agent.jvm.JvmDescription;
import dev.tenure.agent.jvm.Uptime;
import dev.tenure.agent.jvmti.WeakHandles;
import dev.tenure.agent.sampling.Backtrace;
import dev.tenure.agent.sampling.Birth;
import dev.tenure.recording.event.Allocation;
import dev.tenure.recording.event.Promotion;
import java.lang.reflect.Array;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/** Where the application's threads leave new samples for the tracker. They never wait for it, or for each other. */
public final class Nursery {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    private static final long NEWEST = UNSAFE.objectFieldOffset(Nursery.class, "newest");

    private final Collectors collectors;
    private final @Nullable Following following;
    private final long regionBytes;

    /** A smaller object in old was promoted while it was being sampled. */
    private final long leastBornOld;

    /** Not an AtomicReference, which would bring method handles into the allocation path. */
    private volatile @Nullable Sample newest;

    Nursery(Collectors collectors, @Nullable Following following) {
        this.collectors = collectors;
        this.following = following;
        regionBytes = collectors.isG1() ? Long.parseLong(JvmDescription.flag("G1HeapRegionSize")) : Long.MAX_VALUE;
        long pretenured = Long.parseLong("0" + JvmDescription.flag("PretenureSizeThreshold"));
        leastBornOld = Math.min(pretenured > 0 ? pretenured : Long.MAX_VALUE, 256 << 10);
    }

    /** The size of G1's regions; without limit under other collectors. */
    public long regionBytes() {
        return regionBytes;
    }

    /** Takes a sample. The object is null if it was eliminated. */
    public void admit(
            @Nullable Object object, int kind, String type, String thread, Backtrace stack, long size, long weight) {
        Sample sample = new Sample(kind);
        Allocation.Placement placement = object == null
                ? Allocation.Placement.ELIMINATED
                : size > regionBytes / 2 ? Allocation.Placement.HUMONGOUS : Allocation.Placement.HEAP;
        if (object != null && following != null && placement == Allocation.Placement.HUMONGOUS) {
            sample.address = following.heap().address(object);
            sample.primitive = !(object instanceof Object[]);
        } else if (object != null && following != null) {
            sample.handle = following.handles().to(object);
        }
        date(sample, size);
        int lengthBits =
                object != null && object.getClass().isArray() ? Array.getLength(object) & Allocation.LENGTH_MASK : 0;
        sample.birth =
                new Birth(Uptime.millis(), sample.aliveAt, type, thread, stack, size, weight, placement, lengthBits);
        do {
            sample.next = newest;
        } while (!UNSAFE.compareAndSetReference(this, NEWEST, sample.next, sample));
    }

    /** Reads the counts and the address with no collection between them. */
    private void date(Sample sample, long size) {
        boolean bornOld;
        do {
            sample.aliveAt = collectors.number();
            sample.fullCount = collectors.full();
            bornOld = following != null
                    && sample.handle != 0
                    && size >= leastBornOld
                    && following.heap().isOld(WeakHandles.address(sample.handle));
        } while (sample.aliveAt != collectors.number());
        if (bornOld) {
            sample.oldSince = sample.aliveAt;
            sample.route = Promotion.Route.DIRECT;
        }
    }

    /** The others follow from it, until the next {@link #drain}. */
    @Nullable
    Sample newest() {
        return newest;
    }

    /** Takes the samples that have come, and returns the oldest. The others follow from it. */
    @Nullable
    Sample drain() {
        Sample oldest = null;
        for (Sample sample = (Sample) UNSAFE.getAndSetReference(this, NEWEST, null); sample != null; ) {
            Sample older = sample.next;
            sample.next = oldest;
            oldest = sample;
            sample = older;
        }
        return oldest;
    }
}
