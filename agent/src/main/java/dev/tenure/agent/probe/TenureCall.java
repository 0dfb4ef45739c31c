package dev.tenure.agent.probe;

import jdk.internal.misc.Unsafe;
import jdk.internal.vm.annotation.DontInline;
import org.jspecify.annotations.Nullable;

/**
 * What a watched method calls on entry and exit. An instance is one thread's state of one method; a sink is a subclass.
 *
 * <p>Like {@link TenureProbe} it lives in {@code java.lang}, so what it leaves in a thread's locals holds nothing of
 * the agent. Depth belongs to the thread, virtual ones too. Counts go straight to a tally that all threads share, so
 * they are exact at any moment and outlive their threads. Overloads share a tally.
 */
public class TenureCall {
    // A tally is a cache line for each stripe of threads.
    protected static final int STRIDE = 8;
    protected static final int CALLS = 0;
    protected static final int DEEPEST = 1;

    /** The outermost calls until the next one is timed. The sink has the rest of the line. */
    protected static final int UNTIMED = 2;

    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    private static final long THREAD_ID = UNSAFE.objectFieldOffset(Thread.class, "tid");
    private static final long TALLY_BASE = tallyBase();
    private static final long[] NO_TALLY = {};

    private static volatile @Nullable TenureCall sink;
    private static volatile @Nullable ThreadLocal<@Nullable TenureCall[]> threads;
    private static int nextId;

    private int id;
    private @Nullable TenureCall nextInBucket;
    private long[] tally = NO_TALLY;
    private int stripe;
    private int depth;
    private int deepest;

    /** The state of the first overload, which keeps the next three for all of them. */
    private TenureCall first = this;

    private int active;
    private long weight;
    private long started;

    protected TenureCall() {}

    /** The id of the method's first overload, or -1 if this thread's calls of it do not count. */
    protected int firstOverload(int method) {
        return -1;
    }

    protected long[] tally(int method) {
        return NO_TALLY;
    }

    /** Sets when to time the next call, and returns how many calls this one stands for. */
    protected long rearm(long[] tally, int stripe) {
        return 0;
    }

    /** Takes a timed call, while it is still on the stack. Must not block. */
    protected void timed(int method, long nanos, long weight) {}

    protected static void connect(@Nullable TenureCall newSink) {
        sink = newSink;
        threads = newSink == null ? null : new ThreadLocal<>();
    }

    /** Never repeats, as code from an earlier recording may still be running. */
    protected static synchronized int newId() {
        return nextId++;
    }

    // What instrumented code calls.

    public static @Nullable TenureCall enter(int method) {
        TenureCall call = of(method);
        if (call != null) {
            call.count();
            call.open();
        }
        return call;
    }

    public static void exit(@Nullable TenureCall call) {
        if (call != null) {
            call.close();
        }
    }

    /** On entry to a constructor. No handler may cover its call of {@code super}, so its body opens after that. */
    public static void construct(int method) {
        TenureCall call = of(method);
        if (call != null) {
            call.count();
        }
    }

    public static void enterBody(int method) {
        TenureCall call = of(method);
        if (call != null) {
            call.open();
        }
    }

    public static void exitBody(int method) {
        TenureCall call = of(method);
        if (call != null && call.depth > 0) {
            call.close();
        }
    }

    private void count() {
        UNSAFE.getAndAddLong(tally, offset(CALLS), 1);
    }

    /** The depth changes last: if the stack overflows before that, the method is not entered and never exits. */
    private void open() {
        if (depth == deepest) {
            deepen();
        }
        if (first.active == 0 && --tally[stripe + UNTIMED] <= 0) {
            first.startTiming();
        }
        first.active++;
        depth++;
    }

    private void close() {
        try {
            if (first.weight != 0 && first.active == 1) {
                first.stopTiming();
            }
        } catch (Throwable e) {
            // The stack or the heap ran out. The sample is lost, and the method ends as it would have.
        }
        first.active--;
        depth--;
    }

    private void deepen() {
        long known;
        do {
            known = UNSAFE.getLongVolatile(tally, offset(DEEPEST));
        } while (known <= depth && !UNSAFE.compareAndSetLong(tally, offset(DEEPEST), known, depth + 1L));
        deepest = depth + 1;
    }

    @DontInline
    private void startTiming() {
        TenureCall to = sink;
        // Counts as active meanwhile, in case the sink calls the very method.
        active++;
        try {
            long stands = to == null ? 0 : to.rearm(tally, stripe);
            started = System.nanoTime();
            weight = stands;
        } finally {
            active--;
        }
    }

    @DontInline
    private void stopTiming() {
        long stands = weight;
        weight = 0;
        long nanos = System.nanoTime() - started;
        TenureCall to = sink;
        if (to == null) {
            return;
        }
        int muted = TenureProbe.mute();
        try {
            to.timed(id, nanos, stands);
        } finally {
            // A call of unmute could overflow the stack, and leave this thread muted for good.
            if (muted >= 0) {
                TenureProbe.STRIPES[muted + TenureProbe.MUTED] = 0;
            }
        }
    }

    private long offset(int field) {
        return TALLY_BASE + (long) Long.BYTES * (stripe + field);
    }

    private static @Nullable TenureCall of(int method) {
        ThreadLocal<@Nullable TenureCall[]> local = threads;
        if (local == null) {
            return null;
        }
        // Even reading a thread-local allocates, the first time on each thread.
        int muted = TenureProbe.mute();
        try {
            @Nullable TenureCall[] buckets = local.get();
            TenureCall call = buckets == null ? null : buckets[method & buckets.length - 1];
            while (call != null && call.id != method) {
                call = call.nextInBucket;
            }
            return call != null ? call : create(local, method);
        } catch (OutOfMemoryError e) {
            return null;
        } finally {
            // This is a plain store for the same reason as in stopTiming.
            if (muted >= 0) {
                TenureProbe.STRIPES[muted + TenureProbe.MUTED] = 0;
            }
        }
    }

    @DontInline
    private static @Nullable TenureCall create(ThreadLocal<@Nullable TenureCall[]> local, int method) {
        TenureCall to = sink;
        int firstId = to == null ? -1 : to.firstOverload(method);
        if (to == null || firstId < 0) {
            return null;
        }
        TenureCall call = new TenureCall();
        TenureCall first = firstId == method ? call : of(firstId);
        if (first == null) {
            return null;
        }
        call.id = method;
        call.first = first;
        call.tally = to.tally(method);
        call.stripe = (int) UNSAFE.getLong(Thread.currentThread(), THREAD_ID) * STRIDE & call.tally.length - 1;

        @Nullable TenureCall[] buckets = local.get();
        if (buckets == null || isCrowded(buckets[method & buckets.length - 1])) {
            buckets = grown(local, buckets);
        }
        call.addTo(buckets);
        return call;
    }

    private static boolean isCrowded(@Nullable TenureCall head) {
        return head != null && head.nextInBucket != null;
    }

    private static @Nullable TenureCall[] grown(
            ThreadLocal<@Nullable TenureCall[]> local, @Nullable TenureCall @Nullable [] old) {
        @Nullable TenureCall[] buckets = new TenureCall[old == null ? 4 : 2 * old.length];
        local.set(buckets);
        for (int i = 0; old != null && i < old.length; i++) {
            for (TenureCall call = old[i], next; call != null; call = next) {
                next = call.nextInBucket;
                call.addTo(buckets);
            }
        }
        return buckets;
    }

    /** By reflection, as the constant became a long in JDK 25. */
    private static long tallyBase() {
        try {
            return Unsafe.class.getField("ARRAY_LONG_BASE_OFFSET").getLong(null);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("no array offset", e);
        }
    }

    private void addTo(@Nullable TenureCall[] buckets) {
        nextInBucket = buckets[id & buckets.length - 1];
        buckets[id & buckets.length - 1] = this;
    }
}
