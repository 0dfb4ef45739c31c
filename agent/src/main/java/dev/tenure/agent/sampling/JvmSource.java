package dev.tenure.agent.sampling;

import dev.tenure.agent.AgentThread;
import dev.tenure.agent.Unavailable;
import dev.tenure.agent.jvmti.Jvmti;
import dev.tenure.agent.probe.TenureProbe;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The JVM's own allocation sampler (JEP 331). It sits in the slow path of a thread's allocation buffer, so it costs
 * nothing for each object, changes no class, and sees whatever really is allocated.
 */
public final class JvmSource implements Source, ObjLongConsumer<Object> {
    private final Jvmti jvmti;
    private final @Nullable TlabWaste waste;
    private final Sampler sampler;
    private final boolean watchesCalls;
    private final boolean attached;
    private volatile FirstOffers firstOffers = FirstOffers.NONE;

    /** What the JVM was last told; 0 while its sampler is not ours. */
    private long interval;

    /** The probes of watched calls allocate on the application's threads, and say when. */
    public JvmSource(Jvmti jvmti, @Nullable TlabWaste waste, Sampler sampler, boolean watchesCalls, boolean attached) {
        this.attached = attached;
        this.jvmti = jvmti;
        this.waste = waste;
        this.sampler = sampler;
        this.watchesCalls = watchesCalls;
    }

    /** Takes the sampler, sees that it reports what this thread allocates, and gives it back. */
    public static void trial(Jvmti jvmti) throws Unavailable {
        Trial trial = new Trial();
        jvmti.startSampling(trial, OfferInterval.USUAL);
        try {
            trial.run();
        } finally {
            jvmti.stopSampling();
        }
    }

    @Override
    public synchronized void start() throws Unavailable {
        if (attached) {
            firstOffers = FirstOffers.ofRunningThreads();
        }
        // Links these on this thread, and not inside an allocation.
        boolean unused = isOurs();
        long unusedBytes = firstOffers.take();
        interval = sampler.offeredInterval();
        jvmti.startSampling(this, interval);
    }

    @Override
    public synchronized void followSampler() {
        if (interval != 0 && interval != sampler.offeredInterval()) {
            interval = sampler.offeredInterval();
            jvmti.setInterval(interval);
        }
    }

    @Override
    public synchronized void stop() {
        interval = 0;
        jvmti.stopSampling();
    }

    @Override
    public void accept(Object object, long size) {
        if (isOurs()) {
            return;
        }
        Class<?> type = object.getClass();
        long wasted = waste == null ? 0 : waste.chargedTo(size);
        long sinceAttach = firstOffers.take();
        // An object that was offered for its own size, or for the waste before it, says nothing of those bytes.
        double chance = sinceAttach >= size && size < OfferInterval.LARGE && wasted == 0
                ? sampler.chooseFor(size, sinceAttach)
                : sampler.choose(type, size, wasted);
        if (chance > 0) {
            // The JVM samples nothing that a callback allocates.
            long mark = sampler.agentAllocation.mark();
            sampler.admit(object, type, size, size / chance, Backtrace.take(), Density.kind(type, size));
            sampler.agentAllocation.addSince(mark);
        }
    }

    private boolean isOurs() {
        return Thread.currentThread() instanceof AgentThread || (watchesCalls && TenureProbe.isMuted());
    }

    /**
     * Allocates until the JVM reports one of these very arrays. That also uses up the thread's present allocation buffer,
     * which the JVM does not sample; at launch, that is the buffer of the application's main thread.
     */
    private static final class Trial implements ObjLongConsumer<Object> {
        private static final int ELEMENTS = 1_000;

        /** Far more than any allocation buffer holds at a JVM's start, or a new thread's. */
        private static final long MOST_BYTES = 1L << 30;

        private final Thread thread = Thread.currentThread();
        private volatile @Nullable Object reported;
        private long reportedSize;

        @Override
        @SuppressWarnings("ReferenceEquality")
        public void accept(Object object, long size) {
            if (Thread.currentThread() == thread) {
                reportedSize = size;
                reported = object;
            }
        }

        @SuppressWarnings("ReferenceEquality")
        void run() throws Unavailable {
            accept(this, 0);
            for (long bytes = 0; bytes < MOST_BYTES; bytes += ELEMENTS) {
                byte[] array = new byte[ELEMENTS];
                if (array == reported && reportedSize > ELEMENTS && reportedSize < 2 * ELEMENTS) {
                    return;
                }
            }
            throw new Unavailable("the JVM's allocation sampler reports nothing");
        }
    }
}
