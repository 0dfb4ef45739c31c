package dev.tenure.agent.jvm;

import com.sun.management.ThreadMXBean;
import dev.tenure.agent.gc.Collectors;
import dev.tenure.recording.event.Usage;

/** Reads the JVM's pools, buffers, classes and threads, and the memory of its process. */
public final class UsageMeter {
    private final Collectors collectors;
    private final PoolBeans pools;
    private final AgentAllocation agentAllocation;
    private final long allocatedBefore;

    public UsageMeter(Collectors collectors, PoolBeans pools, AgentAllocation agentAllocation, boolean attached) {
        this.collectors = collectors;
        this.pools = pools;
        this.agentAllocation = agentAllocation;
        allocatedBefore = attached ? allocated() : 0;
    }

    public Usage read(long droppedSamples) {
        long allocated = allocated();
        return new Usage(
                Uptime.millis(),
                pools.read(),
                BufferPools.read(),
                Management.CLASSES.getLoadedClassCount(),
                Management.CLASSES.getUnloadedClassCount(),
                Management.THREADS.getThreadCount(),
                Management.THREADS.getDaemonThreadCount(),
                collectors.young(),
                collectors.full(),
                allocated < 0 ? -1 : allocated - allocatedBefore,
                agentAllocation.total(),
                droppedSamples,
                OwnProcess.residentBytes());
    }

    /** By all threads, the ended ones too. The method came with 17.0.9. */
    private long allocated() {
        try {
            return (Long)
                    ThreadMXBean.class.getMethod("getTotalThreadAllocatedBytes").invoke(Management.THREADS);
        } catch (ReflectiveOperationException e) {
            return -1;
        }
    }
}
