package dev.tenure.agent;

import dev.tenure.agent.jvm.CollectorBeans;
import dev.tenure.agent.jvm.JvmDescription;
import dev.tenure.agent.sampling.Birth;
import dev.tenure.recording.event.Allocation;
import dev.tenure.recording.event.Census;
import org.jspecify.annotations.Nullable;

/** Forces a collection each time so many bytes have been allocated, to reveal deaths in old. Only on request. */
final class CensusTaker {
    private final long period;
    private final CollectorBeans collectors;
    private long allocated;

    CensusTaker(long period, CollectorBeans collectors) {
        if (period > 0 && JvmDescription.flag("DisableExplicitGC").equals("true")) {
            throw new AgentException(
                    "a census needs System.gc(). Remove -XX:+DisableExplicitGC, or the census option.");
        }
        this.period = collectors.agesObjects() ? period : 0;
        this.collectors = collectors;
    }

    void count(Birth birth) {
        allocated += birth.placement() == Allocation.Placement.ELIMINATED ? 0 : birth.weight();
    }

    @Nullable
    Census takeIfDue() {
        if (period == 0 || allocated < period) {
            return null;
        }
        allocated = 0;
        int before = collectors.young() + collectors.full();
        System.gc();
        return new Census(before + 1, collectors.young() + collectors.full());
    }
}
