package dev.tenure.inspector.threads;

import dev.tenure.inspector.attach.Connection;
import dev.tenure.inspector.attach.Jvm;
import dev.tenure.inspector.attach.Proc;
import dev.tenure.inspector.attach.Watchdog;
import dev.tenure.inspector.threads.ThreadDump.Entry;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A JVM's threads, the busiest first.
 *
 * @param deadlocks each a cycle of names: every thread waits for the next, and the last for the first
 */
public record ThreadReport(long pid, long intervalMillis, List<JvmThread> threads, List<List<String>> deadlocks) {
    /**
     * One thread.
     *
     * @param state null for the JVM's own threads, such as the collector's
     * @param cpuPercent of one core, over the interval
     * @param stack at the interval's end, as {@code package.Class.method:line}, the innermost frame first
     * @param lockOwner the thread that holds what this one waits for
     */
    public record JvmThread(
            String name,
            long nativeId,
            boolean daemon,
            @Nullable String state,
            @Nullable Double cpuPercent,
            List<String> stack,
            List<String> locksHeld,
            @Nullable String waitingFor,
            @Nullable String lockOwner) {

        public double cpu() {
            return Objects.requireNonNullElse(cpuPercent, 0.0);
        }
    }

    /**
     * Measures CPU over the interval, then takes one thread dump.
     *
     * @param ownableLocks also find who holds each {@code java.util.concurrent} lock, for which the JVM walks its heap
     */
    public static ThreadReport take(Connection connection, Duration interval, boolean ownableLocks) {
        Jvm jvm = connection.jvm();
        CpuTimes before = Proc.AVAILABLE ? CpuTimes.of(jvm) : CpuTimes.of(dump(connection, false));
        Watchdog.pause(jvm, interval);
        CpuTimes fromKernel = CpuTimes.of(jvm);
        ThreadDump dump = dump(connection, ownableLocks);
        CpuTimes after = Proc.AVAILABLE ? fromKernel : CpuTimes.of(dump);

        Map<String, String> owners = new HashMap<>();
        dump.threads().forEach(thread -> thread.holds().forEach(lock -> owners.put(lock, thread.name())));
        List<JvmThread> threads = dump.threads().stream()
                .map(thread -> describe(thread, after.percentSince(before, thread.nativeId()), owners))
                .sorted(Comparator.comparingDouble(JvmThread::cpu).reversed())
                .toList();
        return new ThreadReport(jvm.pid(), interval.toMillis(), threads, dump.deadlocks());
    }

    static ThreadDump dump(Connection connection, boolean ownableLocks) {
        return ThreadDump.parse(
                ownableLocks ? connection.run("Thread.print -l", Watchdog.UNLIMITED) : connection.run("Thread.print"));
    }

    private static JvmThread describe(Entry thread, @Nullable Double cpuPercent, Map<String, String> owners) {
        String awaited = thread.awaits();
        return new JvmThread(
                thread.name(),
                thread.nativeId(),
                thread.daemon(),
                thread.state(),
                cpuPercent,
                thread.stack(),
                thread.holds(),
                awaited,
                awaited == null ? null : owners.get(awaited));
    }
}
