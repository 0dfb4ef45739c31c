package dev.tenure.agent.sampling;

import dev.tenure.agent.jvm.Management;
import java.util.Arrays;

/**
 * A thread that was running before an attach is offered late: the JVM passes over its present allocation buffer, and
 * then counts down an interval that it drew long ago. So the first offer of each such thread stands for all that the
 * thread has allocated since the attach, by the JVM's own count.
 */
final class FirstOffers {
    static final FirstOffers NONE = new FirstOffers(new long[0]);

    private static final long TAKEN = -1;

    private final long[] threadIds;

    /** Each thread changes only its own element. */
    private final long[] allocatedBefore;

    private FirstOffers(long[] threadIds) {
        Arrays.sort(threadIds);
        this.threadIds = threadIds;
        allocatedBefore = threadIds.length == 0 ? threadIds : Management.THREADS.getThreadAllocatedBytes(threadIds);
    }

    static FirstOffers ofRunningThreads() {
        return new FirstOffers(Management.THREADS.getAllThreadIds());
    }

    /** The bytes that the current thread's offer stands for, if it is its first; otherwise 0. */
    long take() {
        int index = Arrays.binarySearch(threadIds, CurrentThread.platformId());
        if (index < 0 || allocatedBefore[index] == TAKEN) {
            return 0;
        }
        long before = allocatedBefore[index];
        allocatedBefore[index] = TAKEN;
        // A virtual thread has no count, so its carrier's first offer keeps the usual weight.
        return Math.max(0, Management.THREADS.getCurrentThreadAllocatedBytes() - before);
    }
}
