package dev.tenure.agent.survival;

import dev.tenure.agent.jvm.CollectorBeans;
import dev.tenure.agent.jvm.HeapMap;
import dev.tenure.agent.jvm.JvmDescription;
import dev.tenure.agent.jvm.Uptime;
import dev.tenure.agent.sampling.Backtrace;
import dev.tenure.agent.sampling.Birth;
import dev.tenure.recording.event.Allocation;
import java.lang.ref.PhantomReference;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Where the application's threads leave new samples for the tracker. They never wait for it, or for each other. */
public final class Nursery {
    /** Empty references that the tracker already holds in its stack, so that a sample is safe from its birth. */
    static final class Spares {
        final PhantomReference<Object>[] references;
        final AtomicInteger taken = new AtomicInteger();

        @SuppressWarnings("unchecked")
        Spares(int count) {
            references = (PhantomReference<Object>[]) new PhantomReference<?>[count];
            for (int i = 0; i < count; i++) {
                references[i] = new PhantomReference<>(null, null);
            }
        }
    }

    private final CollectorBeans collectors;
    private final @Nullable HeapMap heap;
    private final long regionBytes;

    /** A smaller object in old was promoted while it was being sampled. */
    private final long leastBornOld;

    private final AtomicReference<@Nullable Sample> newest = new AtomicReference<>();
    private volatile Spares spares = new Spares(0);

    public Nursery(CollectorBeans collectors, @Nullable HeapMap heap) {
        this.collectors = collectors;
        this.heap = heap;
        regionBytes = collectors.isG1() ? Long.parseLong(JvmDescription.flag("G1HeapRegionSize")) : Long.MAX_VALUE;
        long pretenured = Long.parseLong("0" + JvmDescription.flag("PretenureSizeThreshold"));
        leastBornOld = Math.min(pretenured > 0 ? pretenured : Long.MAX_VALUE, 256 << 10);
        // Links the code that the application's threads will run, and throws the sample away.
        admit(new byte[0], 0, "", "", Backtrace.BLANK, 0, 0);
        drain();
    }

    /** The size of G1's regions; without limit under other collectors. */
    public long regionBytes() {
        return regionBytes;
    }

    /** Takes a sample. The object is null if it was eliminated. */
    public void admit(
            @Nullable Object object, int kind, String type, String thread, Backtrace stack, long size, long weight) {
        Sample sample = new Sample(kind);
        Allocation.Placement placement = Allocation.Placement.HEAP;
        if (object == null) {
            placement = Allocation.Placement.ELIMINATED;
        } else if (size > regionBytes / 2) {
            placement = Allocation.Placement.HUMONGOUS;
            sample.address = heap == null ? 0 : heap.address(object);
            sample.primitive = !(object instanceof Object[]);
        } else if (collectors.agesObjects()) {
            sample.reference = reference(object);
        }
        date(sample, object, size);
        int lengthBits =
                object != null && object.getClass().isArray() ? Array.getLength(object) & Allocation.LENGTH_MASK : 0;
        sample.birth =
                new Birth(Uptime.millis(), sample.aliveAt, type, thread, stack, size, weight, placement, lengthBits);
        do {
            sample.next = newest.get();
        } while (!newest.compareAndSet(sample.next, sample));
    }

    private PhantomReference<Object> reference(Object object) {
        Spares from = spares;
        int index = from.taken.getAndIncrement();
        if (index < 0 || index >= from.references.length) {
            return new PhantomReference<>(object, null);
        }
        Ages.aim(from.references[index], object);
        return from.references[index];
    }

    /** Reads counts and ages with no collection between them. The object may have survived one in its constructor. */
    private void date(Sample sample, @Nullable Object object, long size) {
        Counts counts;
        do {
            counts = Counts.of(collectors);
            if (object != null && sample.reference != null) {
                sample.ageZero = counts.young() - Math.max(0, Ages.of(object));
                sample.referenceAgeZero = counts.young() - Ages.of(sample.reference);
                boolean bornOld = heap != null && size >= leastBornOld && heap.isOld(object);
                sample.oldSince = bornOld ? counts.number() : -1;
            }
        } while (!counts.areCurrent(collectors));
        sample.aliveAt = counts.number();
        sample.youngAt = counts.young();
        sample.fullCount = counts.full();
    }

    void offer(Spares fresh) {
        spares = fresh;
    }

    /** Takes the samples that have come, the oldest first. */
    List<Sample> drain() {
        List<Sample> samples = new ArrayList<>();
        Sample sample = newest.getAndSet(null);
        while (sample != null) {
            samples.add(sample);
            Sample older = sample.next;
            sample.next = null;
            sample = older;
        }
        Collections.reverse(samples);
        return samples;
    }
}
