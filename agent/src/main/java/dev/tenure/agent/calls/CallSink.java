package dev.tenure.agent.calls;

import dev.tenure.agent.AgentThread;
import dev.tenure.agent.jvm.AgentAllocation;
import dev.tenure.agent.probe.TenureCall;
import dev.tenure.agent.sampling.Backtrace;
import dev.tenure.recording.event.CallCount;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Holds the tallies, and chooses which calls to time: all of a rare method's, and about one a millisecond of a hot
 * one's. Some of those are kept with their stacks. A sample stands for one over its chance, so sums are unbiased.
 */
final class CallSink extends TenureCall {
    static final int MAX_METHODS = 5_000;

    // Our part of a tally's line.
    private static final int MEAN_GAP = UNTIMED + 1;
    private static final int LAST_TIMED = UNTIMED + 2;
    private static final int TIMED = UNTIMED + 3;

    private static final int STRIPES =
            Math.min(16, 2 * Integer.highestOneBit(Runtime.getRuntime().availableProcessors()));
    private static final long NANOS_BETWEEN_TIMINGS = 1_000_000;
    private static final int ALWAYS_TIMED = 256;
    private static final int MAX_BACKLOG = 2_048;

    /** A method with its overloads. */
    private static final class Watched {
        final String name;
        final int firstId;
        final long[] tally = new long[STRIPES * STRIDE];
        final AtomicLong nanos = new AtomicLong();
        int stacksKept;
        boolean reported;
        long reportedCalls;
        long reportedNanos;

        Watched(String name, int firstId) {
            this.name = name;
            this.firstId = firstId;
        }
    }

    private final AgentAllocation agentAllocation;
    private final int idBase = newId() + 1;
    private final long clockNanos = costOfTheClock();
    private final Map<String, Integer> idsByOverload = new HashMap<>();
    private final Map<String, Watched> byName = new HashMap<>();
    private final @Nullable Watched[] byId = new Watched[MAX_METHODS];
    private final Queue<TimedStack> kept = new ConcurrentLinkedQueue<>();
    private final AtomicInteger backlog = new AtomicInteger();
    private volatile boolean full;
    private long seed = System.nanoTime();
    private int stacksKept;

    CallSink(AgentAllocation agentAllocation) {
        this.agentAllocation = agentAllocation;
    }

    void start() {
        // Links the code now, as the application's threads must not load a class in it.
        rearm(new long[STRIDE], 0);
        take(new Watched("", 0), 1, 1);
        poll();
        firstOverload(-1);
        connect(this);
    }

    void stop() {
        connect(null);
    }

    boolean isFull() {
        return full;
    }

    /** The same for a class that is loaded or transformed again; -1 past the limit. */
    synchronized int idOf(String className, String method, String descriptor) {
        String name = className + "." + method;
        Integer known = idsByOverload.get(name + descriptor);
        if (known != null) {
            return known;
        }
        if (idsByOverload.size() == MAX_METHODS) {
            full = true;
            return -1;
        }
        int id = newId();
        idsByOverload.put(name + descriptor, id);
        byName.putIfAbsent(name, new Watched(name, id));
        byId[id - idBase] = byName.get(name);
        return id;
    }

    @Override
    protected int firstOverload(int method) {
        Watched watched = Thread.currentThread() instanceof AgentThread ? null : watched(method);
        return watched == null ? -1 : watched.firstId;
    }

    @Override
    protected long[] tally(int method) {
        Watched watched = watched(method);
        return watched == null ? new long[STRIDE] : watched.tally;
    }

    /** Gaps are geometric, so each call has the same chance whatever the rhythm of the program. */
    @Override
    protected long rearm(long[] tally, int stripe) {
        long weight = Math.max(1, tally[stripe + MEAN_GAP]);
        long now = System.nanoTime();
        boolean soon = now - tally[stripe + LAST_TIMED] < NANOS_BETWEEN_TIMINGS;
        long gap = soon && ++tally[stripe + TIMED] > ALWAYS_TIMED ? weight + 1 + weight / 16 : weight - 1 - weight / 16;
        tally[stripe + LAST_TIMED] = now;
        tally[stripe + MEAN_GAP] = gap;
        tally[stripe + UNTIMED] = gap <= 1 ? 1 : 1 + (long) (Math.log(uniform()) / Math.log(1 - 1.0 / gap));
        return weight;
    }

    @Override
    protected void timed(int method, long nanos, long weight) {
        Watched watched = watched(method);
        if (watched != null) {
            take(watched, Math.max(0, nanos - clockNanos), weight);
        }
    }

    /** Stacks get rarer as a method, and the recording, collect them. Races here only blur the chances. */
    private void take(Watched watched, long nanos, long weight) {
        watched.nanos.addAndGet(nanos * weight);
        long rounds = watched.stacksKept / 256;
        long oneIn = (1 + rounds * rounds) * (1 + (rounds == 0 ? 0 : stacksKept / 16_384));
        // However far behind the writer is, each method gets one.
        int waiting = watched.stacksKept == 0 ? 0 : backlog.get();
        oneIn <<= waiting / 256;
        if (waiting < MAX_BACKLOG && uniform() * oneIn <= 1) {
            long mark = agentAllocation.mark();
            watched.stacksKept++;
            stacksKept++;
            kept.add(new TimedStack(Backtrace.take(), nanos, weight * oneIn));
            backlog.incrementAndGet();
            agentAllocation.addSince(mark);
        }
    }

    @Nullable
    TimedStack poll() {
        TimedStack timed = kept.poll();
        if (timed != null) {
            backlog.decrementAndGet();
        }
        return timed;
    }

    /** What has been added since the last time. The first time, all methods, so that a count of 0 shows. */
    synchronized List<CallCount> drainCounts() {
        List<CallCount> counts = new ArrayList<>();
        for (Watched watched : byName.values()) {
            long calls = 0;
            long deepest = 0;
            for (int stripe = 0; stripe < watched.tally.length; stripe += STRIDE) {
                calls += watched.tally[stripe + CALLS];
                deepest = Math.max(deepest, watched.tally[stripe + DEEPEST]);
            }
            long nanos = watched.nanos.get();
            if (!watched.reported || calls != watched.reportedCalls || nanos != watched.reportedNanos) {
                counts.add(new CallCount(
                        watched.name, calls - watched.reportedCalls, (int) deepest, nanos - watched.reportedNanos));
            }
            watched.reported = true;
            watched.reportedCalls = calls;
            watched.reportedNanos = nanos;
        }
        return counts;
    }

    /** A method that was hot and has gone quiet would otherwise wait long for its next timing. */
    synchronized void wakeQuietMethods() {
        long now = System.nanoTime();
        for (Watched watched : byName.values()) {
            for (int stripe = 0; stripe < watched.tally.length; stripe += STRIDE) {
                if (now - watched.tally[stripe + LAST_TIMED] > 100 * NANOS_BETWEEN_TIMINGS) {
                    watched.tally[stripe + MEAN_GAP] = 1;
                    watched.tally[stripe + UNTIMED] = 1;
                }
            }
        }
    }

    private @Nullable Watched watched(int id) {
        return id >= idBase && id - idBase < MAX_METHODS ? byId[id - idBase] : null;
    }

    /** In (0, 1]. Not a generator of the JDK's, whose state is the application's. */
    private double uniform() {
        long mixed = seed += 0x9e3779b97f4a7c15L;
        mixed = (mixed ^ mixed >>> 32) * 0xd6e8feb86659fd93L;
        return (((mixed ^ mixed >>> 32) >>> 11) + 1) * 0x1p-53;
    }

    private static long costOfTheClock() {
        long least = Long.MAX_VALUE;
        for (int i = 0; i < 2_000; i++) {
            least = Math.min(least, -System.nanoTime() + System.nanoTime());
        }
        return least;
    }
}
