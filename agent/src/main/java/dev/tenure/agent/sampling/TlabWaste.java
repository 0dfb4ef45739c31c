package dev.tenure.agent.sampling;

import dev.tenure.agent.Unavailable;
import dev.tenure.agent.gc.VmStructs;
import dev.tenure.agent.jvm.JvmDescription;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/**
 * Before JDK 25, the JVM's sampler counts what a thread left unused of its allocation buffer (TLAB) as allocated, and
 * charges it to the first object in the next. Each collection retires every buffer, so in a pool of quiet threads that
 * object is offered many times too often. This estimates those bytes, so that the offer's true chance is known.
 */
public final class TlabWaste {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    private static final int TRIALS = 100;

    // Offsets in the JVM's record of a thread.
    private final long start;
    private final long top;
    private final long desiredWords;
    private final long wasteLimitWords;
    private final long refillsSinceCollection;

    /** Keeps the trial's array from being optimised away. */
    @SuppressWarnings("UnusedVariable")
    private volatile @Nullable Object escaped;

    private TlabWaste(VmStructs vm) throws NoSuchFieldException {
        long tlab = vm.get("Thread::_tlab");
        start = tlab + vm.get("ThreadLocalAllocBuffer::_start");
        top = tlab + vm.get("ThreadLocalAllocBuffer::_top");
        desiredWords = tlab + vm.get("ThreadLocalAllocBuffer::_desired_size");
        wasteLimitWords = tlab + vm.get("ThreadLocalAllocBuffer::_refill_waste_limit");
        refillsSinceCollection = tlab + vm.get("ThreadLocalAllocBuffer::_number_of_refills");
    }

    /** Null if this JVM needs no correction. */
    public static @Nullable TlabWaste tried() throws Unavailable {
        if (Runtime.version().feature() >= 25 || JvmDescription.flag("UseTLAB").equals("false")) {
            return null;
        }
        try {
            TlabWaste waste = new TlabWaste(new VmStructs("Thread"));
            // A refill or a collection may come between the two readings, but hardly every time.
            for (int trial = 0; trial < TRIALS; trial++) {
                if (waste.seesAnAllocation()) {
                    return waste;
                }
            }
            throw new Unavailable("this JVM's allocation buffers are not laid out as its tables say");
        } catch (NoSuchFieldException e) {
            throw new Unavailable("this JVM does not describe its allocation buffers (" + e + ")");
        }
    }

    private boolean seesAnAllocation() {
        long thread = CurrentThread.nativeAddress();
        long before = UNSAFE.getLong(thread + top);
        escaped = new byte[512];
        long grown = UNSAFE.getLong(thread + top) - before;
        // Links the method, which will run inside allocations.
        long unused = chargedTo(0);
        return grown > 512 && grown <= 1024;
    }

    /** The bytes charged to the object of this size that the thread has just allocated, beyond its own. */
    long chargedTo(long size) {
        long thread = CurrentThread.nativeAddress();
        if (thread == 0 || UNSAFE.getLong(thread + top) - UNSAFE.getLong(thread + start) != size) {
            return 0;
        }
        if (UNSAFE.getInt(thread + refillsSinceCollection) <= 1) {
            // This matters only for a thread that allocates little, and such a thread had used little of its buffer.
            return Long.BYTES * UNSAFE.getLong(thread + desiredWords);
        }
        // The object did not fit into what was left, and that was little enough to throw away.
        return Math.min(size, Long.BYTES * UNSAFE.getLong(thread + wasteLimitWords)) / 2;
    }
}
