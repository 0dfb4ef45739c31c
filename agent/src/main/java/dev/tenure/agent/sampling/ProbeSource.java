package dev.tenure.agent.sampling;

import dev.tenure.agent.AgentException;
import dev.tenure.agent.AgentThread;
import dev.tenure.agent.instrument.AllocationTransformer;
import dev.tenure.agent.probe.TenureProbe;
import dev.tenure.recording.event.Skipped;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.Array;
import java.util.function.Consumer;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/** The sink of the probes in the bytecode, which also offer the allocations that C2 has removed. */
public final class ProbeSource extends TenureProbe implements Source {
    private static final int MAX_NESTED_SAMPLES = 64;

    private final Instrumentation instrumentation;
    private final AllocationTransformer transformer;
    private final Sampler sampler;

    private ProbeSource(Instrumentation instrumentation, AllocationTransformer transformer, Sampler sampler) {
        this.instrumentation = instrumentation;
        this.transformer = transformer;
        this.sampler = sampler;
    }

    /** Checks that this JVM shows a frame's locals. The transformer may be at work already. */
    public static Source tried(
            Instrumentation instrumentation,
            AllocationTransformer transformer,
            Sampler sampler,
            Consumer<Skipped> skipped,
            Consumer<String> problems) {
        try {
            if (!calibrate()) {
                throw new IllegalStateException("no locals in a live frame");
            }
        } catch (RuntimeException | LinkageError e) {
            throw new AgentException(
                    "this JVM does not let the probes read its stack frames (" + e + "). Use a HotSpot JDK 17 to 25.",
                    e);
        }
        transformer.reportTo(sampler.agentAllocation, skipped, problems);
        ProbeSource source = new ProbeSource(instrumentation, transformer, sampler);
        source.rehearse();
        return source;
    }

    /** The tracker's own rehearsal throws these samples away. */
    private void rehearse() {
        double unused = choose(Object.class, 1);
        sample(null, Object.class, 1, 1, false);
        sample(new int[1][1], int[][].class, 1, 1, true);
    }

    @Override
    public void start() throws IOException {
        transformer.install();
        connect(this, sampler.offeredInterval());
    }

    /** The probes stay in the classes, and do nothing. */
    @Override
    public void stop() {
        connect(null, 0);
        transformer.uninstall();
    }

    @Override
    protected double choose(Class<?> type, long nominalBytes) {
        return Thread.currentThread() instanceof AgentThread ? 0 : sampler.choose(type, nominalBytes, 0);
    }

    @Override
    protected void sample(@Nullable Object object, Class<?> type, long nominalBytes, double chance, boolean nested) {
        long mark = sampler.agentAllocation.mark();
        Backtrace stack = Backtrace.take();
        int kind = Density.kind(type, nominalBytes);
        if (object == null) {
            long size = type.isArray() ? nominalBytes + 7 & -8 : instanceBytes(type);
            sampler.admit(null, type, size, size / chance, stack, kind);
        } else if (nested) {
            sampleParts(object, nominalBytes, chance, stack, kind);
        } else {
            long size = instrumentation.getObjectSize(object);
            sampler.admit(object, type, size, size / chance, stack, kind);
        }
        sampler.agentAllocation.addSince(mark);
    }

    /** Samples the arrays of a nested one at even steps through their bytes. */
    private void sampleParts(Object array, long nominalBytes, double chance, Backtrace stack, int kind) {
        long samples = Math.min(MAX_NESTED_SAMPLES, 1 + nominalBytes / sampler.interval(kind));
        double step = (double) totalBytes(array) / samples;
        sampleParts(array, step * sampler.uniform(), step, chance, stack, kind);
    }

    /** Takes the bytes that are left before the next step, and returns those left after this array. */
    private double sampleParts(Object array, double before, double step, double chance, Backtrace stack, int kind) {
        long size = instrumentation.getObjectSize(array);
        double left = before - size;
        if (left < 0) {
            sampler.admit(array, array.getClass(), size, Math.max((double) size, step) / chance, stack, kind);
            left = left % step + step;
        }
        if (array instanceof Object[] rows && rows.length > 0 && rows[0] != null) {
            for (Object row : rows) {
                left = sampleParts(row, left, step, chance, stack, kind);
            }
        }
        return left;
    }

    private long totalBytes(Object array) {
        boolean hasRows = array instanceof Object[] rows && rows.length > 0 && rows[0] != null;
        long rowBytes = hasRows ? totalBytes(((Object[]) array)[0]) : 0;
        return instrumentation.getObjectSize(array) + Array.getLength(array) * rowBytes;
    }

    /** The object was never made, so a blank one is measured. */
    private long instanceBytes(Class<?> type) {
        try {
            return instrumentation.getObjectSize(Unsafe.getUnsafe().allocateInstance(type));
        } catch (InstantiationException e) {
            throw new AssertionError(e);
        }
    }
}
