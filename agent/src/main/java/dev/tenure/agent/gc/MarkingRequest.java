package dev.tenure.agent.gc;

import dev.tenure.agent.jvm.JvmDescription;
import dev.tenure.agent.jvm.Management;
import dev.tenure.recording.event.Collection;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Has G1 run one concurrent marking, through two manageable flags that then get the user's values back. */
public final class MarkingRequest implements Runnable {
    /** When this is 1, G1 begins a marking within a second. */
    public static final String PERIOD = "G1PeriodicGCInterval";

    /** Remark shrinks the heap by this ratio, and young collections would then come more often than without a census. */
    private static final String FREE_RATIO = "MaxHeapFreeRatio";

    private static final long POLL_NANOS = 2_000_000;

    /** G1 may decline, as it does above G1PeriodicGCSystemLoadThreshold. */
    private static final long SECONDS_TO_BEGIN = 5;

    private static final long SECONDS_TO_MARK = 600;

    /** How long a detach or an exit waits for a marking that is under way. */
    private static final long SECONDS_AFTER_CANCEL = 1;

    private final Collectors collectors;
    private volatile boolean cancelled;

    public MarkingRequest(Collectors collectors) {
        this.collectors = collectors;
    }

    public void cancel() {
        cancelled = true;
    }

    @Override
    public void run() {
        String ratio = JvmDescription.flag(FREE_RATIO);
        long oldPauses = collectors.oldPauses();
        try {
            Management.FLAGS.setVMOption(FREE_RATIO, "100");
            if (begin(oldPauses)) {
                awaitRemark(oldPauses);
            }
        } finally {
            putBack(FREE_RATIO, ratio);
        }
    }

    /** Returns whether a marking has begun. One that was under way, and ends meanwhile, serves as well. */
    private boolean begin(long oldPauses) {
        String period = JvmDescription.flag(PERIOD);
        int number = collectors.number();
        try {
            Management.FLAGS.setVMOption(PERIOD, "1");
            for (long deadline = after(SECONDS_TO_BEGIN); !cancelled && awaits(oldPauses, deadline); ) {
                if (collectors.number() > number && collectors.lastCause().equals(Collection.PERIODIC)) {
                    return true;
                }
            }
            return false;
        } finally {
            putBack(PERIOD, period);
        }
    }

    private void awaitRemark(long oldPauses) {
        for (long deadline = after(SECONDS_TO_MARK); awaits(oldPauses, deadline); ) {
            deadline = cancelled ? Math.min(deadline, after(SECONDS_AFTER_CANCEL)) : deadline;
        }
    }

    /** Waits a moment. Returns false once old has had another pause, or the deadline has passed. */
    private boolean awaits(long oldPauses, long deadline) {
        LockSupport.parkNanos(POLL_NANOS);
        return collectors.oldPauses() == oldPauses && System.nanoTime() - deadline < 0;
    }

    private static long after(long seconds) {
        return System.nanoTime() + TimeUnit.SECONDS.toNanos(seconds);
    }

    private static void putBack(String flag, String value) {
        for (long pause = POLL_NANOS; ; pause *= 2) {
            try {
                Management.FLAGS.setVMOption(flag, value);
                return;
            } catch (OutOfMemoryError e) {
                LockSupport.parkNanos(pause);
            }
        }
    }
}
