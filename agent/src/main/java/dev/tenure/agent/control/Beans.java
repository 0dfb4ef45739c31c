package dev.tenure.agent.control;

import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryUsage;
import java.lang.management.ThreadInfo;

/** Reports what only the MXBeans tell. None of it needs a safepoint. */
final class Beans {
    private Beans() {}

    static void report(Call call) throws IOException {
        for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
            try {
                MemoryUsage after = pool.getCollectionUsage();
                // Nothing is committed until the first collection of this pool.
                if (after != null && after.getCommitted() > 0) {
                    call.row("pool", pool.getName(), after.getUsed());
                }
            } catch (IllegalArgumentException | InternalError e) {
                // It changed while it was read.
            }
        }
        for (BufferPoolMXBean buffers : ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class)) {
            call.row("buffers", buffers.getName(), buffers.getCount(), buffers.getMemoryUsed());
        }
        for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
            call.row("collector", collector.getName(), collector.getCollectionCount(), collector.getCollectionTime());
        }
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long[] ids = threads.getAllThreadIds();
        long[] allocated = threads.getThreadAllocatedBytes(ids);
        ThreadInfo[] infos = threads.getThreadInfo(ids);
        for (int i = 0; i < ids.length; i++) {
            if (infos[i] != null && allocated[i] >= 0) {
                call.row("thread", infos[i].getThreadName(), ids[i], allocated[i]);
            }
        }
    }
}
