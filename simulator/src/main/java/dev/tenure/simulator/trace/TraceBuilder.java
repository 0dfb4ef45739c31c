package dev.tenure.simulator.trace;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.ToLongFunction;

/** Writes a trace by hand, one allocation after another. A lifetime is in bytes allocated, or {@link Trace#NEVER}. */
public final class TraceBuilder {
    private static final int SMALL_OBJECT_BYTES = 64;
    private static final int SAMPLE_BYTES = 16 * 1024;

    private record Sample(
            long birth, long death, long size, long weight, int site, boolean primitiveArray, long holderSize) {}

    private final List<Sample> samples = new ArrayList<>();
    private final List<Long> explicitCollections = new ArrayList<>();
    private StartingHeap start = StartingHeap.EMPTY;
    private Curve metaspace = Curve.constant(0);
    private double bytesPerMilli = 1024 * 1024;
    private int site;
    private long clock;

    TraceBuilder() {}

    /** Sets the site of what follows; it starts as 0. */
    public TraceBuilder site(int site) {
        this.site = site;
        return this;
    }

    /** Allocates small objects that die at once. */
    public TraceBuilder garbage(long bytes) {
        clock += bytes;
        return this;
    }

    /** Allocates one primitive array. */
    public TraceBuilder array(long bytes, long lifetime) {
        return add(bytes, bytes, lifetime, true);
    }

    /** Allocates one object that holds references. */
    public TraceBuilder object(long bytes, long lifetime) {
        return add(bytes, bytes, lifetime, false);
    }

    /** Allocates many small objects. */
    public TraceBuilder smallObjects(long bytes, long lifetime) {
        for (long left = bytes; left > 0; left -= SAMPLE_BYTES) {
            add(Math.min(left, SMALL_OBJECT_BYTES), Math.min(left, SAMPLE_BYTES), lifetime, false);
        }
        return this;
    }

    /** Allocates an array of references, and small objects that only it refers to. Its lifetime starts after them. */
    public TraceBuilder list(long arrayBytes, long elementBytes, long lifetime) {
        object(arrayBytes, lifetime == Trace.NEVER ? lifetime : elementBytes + lifetime);
        long death = samples.get(samples.size() - 1).death();
        for (long left = elementBytes; left > 0; left -= SAMPLE_BYTES) {
            long weight = Math.min(left, SAMPLE_BYTES);
            samples.add(new Sample(clock, death, Math.min(left, SMALL_OBJECT_BYTES), weight, site, false, arrayBytes));
            clock += weight;
        }
        return this;
    }

    public TraceBuilder systemGc() {
        explicitCollections.add(clock);
        return this;
    }

    public TraceBuilder startingWith(StartingHeap start) {
        this.start = start;
        return this;
    }

    public TraceBuilder metaspace(Curve committedBytes) {
        metaspace = committedBytes;
        return this;
    }

    /** Sets the allocation rate; it starts as 1 MB a millisecond. */
    public TraceBuilder bytesPerMilli(double rate) {
        bytesPerMilli = rate;
        return this;
    }

    public Trace build() {
        BitSet primitiveArrays = new BitSet();
        for (int i = 0; i < samples.size(); i++) {
            primitiveArrays.set(i, samples.get(i).primitiveArray());
        }
        Samples columns = new Samples(
                column(Sample::birth),
                column(Sample::death),
                column(Sample::size),
                column(Sample::weight),
                samples.stream().mapToInt(Sample::site).toArray(),
                primitiveArrays,
                column(Sample::holderSize));
        long[] explicit =
                explicitCollections.stream().mapToLong(Long::longValue).toArray();
        return new Trace(columns, clock, Curve.line(clock, clock / bytesPerMilli), explicit, metaspace, start);
    }

    private TraceBuilder add(long size, long weight, long lifetime, boolean primitiveArray) {
        long death = lifetime == Trace.NEVER ? Trace.NEVER : clock + weight + lifetime;
        samples.add(new Sample(clock, death, size, weight, site, primitiveArray, 0));
        clock += weight;
        return this;
    }

    private long[] column(ToLongFunction<Sample> field) {
        return samples.stream().mapToLong(field).toArray();
    }
}
