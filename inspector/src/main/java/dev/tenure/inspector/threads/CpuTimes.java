package dev.tenure.inspector.threads;

import dev.tenure.inspector.attach.Jvm;
import dev.tenure.inspector.attach.Proc;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The CPU time that each thread has had so far, by the id that the JVM knows it by. */
record CpuTimes(long takenAt, Map<Long, Long> nanosById) {
    /** Linux reports in hundredths of a second, whatever the kernel's own tick. */
    private static final long NANOS_PER_TICK = 10_000_000;

    private static final int USER_TIME = 11;
    private static final int SYSTEM_TIME = 12;

    /** From the kernel, which does not disturb the JVM. Empty on other systems than Linux. */
    static CpuTimes of(Jvm jvm) {
        boolean contained = jvm.innerPid() != jvm.pid();
        Map<Long, Long> times = new HashMap<>();
        long now = System.nanoTime();
        for (Proc thread : jvm.proc().threads()) {
            String stat = thread.read("stat");
            if (!stat.isEmpty()) {
                String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", SYSTEM_TIME + 2);
                long ticks = Long.parseLong(fields[USER_TIME]) + Long.parseLong(fields[SYSTEM_TIME]);
                long id = contained ? thread.innerId() : Long.parseLong(stat, 0, stat.indexOf(' '), 10);
                times.put(id, ticks * NANOS_PER_TICK);
            }
        }
        return new CpuTimes(now, times);
    }

    static CpuTimes of(ThreadDump dump) {
        Map<Long, Long> times = new HashMap<>();
        for (ThreadDump.Entry thread : dump.threads()) {
            if (thread.cpuNanos() != null) {
                times.put(thread.nativeId(), thread.cpuNanos());
            }
        }
        return new CpuTimes(System.nanoTime(), times);
    }

    /** The share of one core that the thread has used since the earlier reading, in percent. */
    @Nullable
    Double percentSince(CpuTimes earlier, long id) {
        Long nanos = nanosById.get(id);
        if (nanos == null) {
            return null;
        }
        double share = (double) (nanos - earlier.nanosById.getOrDefault(id, 0L)) / (takenAt - earlier.takenAt);
        return Math.round(1000 * Math.max(0, Math.min(1, share))) / 10.0;
    }
}
