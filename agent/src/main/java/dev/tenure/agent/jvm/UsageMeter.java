package dev.tenure.agent.jvm;

import com.sun.management.ThreadMXBean;
import dev.tenure.recording.event.Usage;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ClassLoadingMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;

/** Reads the JVM's pools, buffers, classes and threads. */
public final class UsageMeter {
    private final ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private final ClassLoadingMXBean classes = ManagementFactory.getClassLoadingMXBean();
    private final List<BufferPoolMXBean> buffers = ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class);
    private final CollectorBeans collectors;
    private final PoolBeans pools;
    private final AgentAllocation agentAllocation;
    private final long allocatedBefore;

    public UsageMeter(CollectorBeans collectors, PoolBeans pools, AgentAllocation agentAllocation, boolean attached) {
        this.collectors = collectors;
        this.pools = pools;
        this.agentAllocation = agentAllocation;
        allocatedBefore = attached ? allocated() : 0;
    }

    public Usage read(long droppedSamples) {
        List<Usage.Buffers> bufferUse = new ArrayList<>();
        for (BufferPoolMXBean pool : buffers) {
            bufferUse.add(new Usage.Buffers(pool.getName(), pool.getCount(), pool.getMemoryUsed()));
        }
        long allocated = allocated();
        return new Usage(
                Uptime.millis(),
                pools.read(),
                bufferUse,
                classes.getLoadedClassCount(),
                classes.getUnloadedClassCount(),
                threads.getThreadCount(),
                threads.getDaemonThreadCount(),
                collectors.young(),
                collectors.full(),
                allocated < 0 ? -1 : allocated - allocatedBefore,
                agentAllocation.total(),
                droppedSamples);
    }

    /** By all threads, the ended ones too. The method came with 17.0.9. */
    private long allocated() {
        try {
            return (Long)
                    ThreadMXBean.class.getMethod("getTotalThreadAllocatedBytes").invoke(threads);
        } catch (ReflectiveOperationException e) {
            return -1;
        }
    }
}
