package dev.tenure.agent;

import dev.tenure.agent.gc.Collectors;
import dev.tenure.agent.gc.MarkingRequest;
import dev.tenure.agent.jvm.JvmDescription;
import dev.tenure.agent.sampling.Birth;
import dev.tenure.recording.event.Allocation;
import dev.tenure.recording.event.Census;
import dev.tenure.recording.event.Collection;
import dev.tenure.recording.event.Event;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Has old collected each time so many bytes have been allocated, to reveal the deaths there. Only on request. G1 does
 * that with a concurrent marking, and the other collectors with a full collection.
 */
final class CensusTaker {
    private final long period;
    private final Collectors collectors;
    private final MarkingRequest marking;
    private long allocated;
    private @Nullable AgentThread request;
    private volatile boolean stopped;

    /** Whether the user has no periodic collections, so that all are the agent's. */
    private final boolean ownsPeriodic;

    private boolean awaitsPeriodic;

    CensusTaker(long period, Collectors collectors, boolean followsSamples) {
        this.period = followsSamples ? period : 0;
        this.collectors = collectors;
        marking = new MarkingRequest(collectors);
        boolean marks = this.period > 0 && collectors.isG1();
        if (marks && !JvmDescription.flag("G1PeriodicGCInvokesConcurrent").equals("true")) {
            throw new AgentException("with -XX:-G1PeriodicGCInvokesConcurrent a census would be a full collection."
                    + " Remove that flag, or the census option.");
        }
        if (marks && !collectors.haveCounters()) {
            throw new AgentException(
                    "with -XX:-UsePerfData the agent cannot see G1's markings. Remove that flag, or the census option.");
        }
        if (!marks
                && this.period > 0
                && JvmDescription.flag("DisableExplicitGC").equals("true")) {
            throw new AgentException(
                    "a census needs System.gc(). Remove -XX:+DisableExplicitGC, or the census option.");
        }
        ownsPeriodic = marks && JvmDescription.flag(MarkingRequest.PERIOD).equals("0");
    }

    /** Takes each event that is written. Returns the census that it began, if it is such a pause of G1. */
    @Nullable
    Census saw(Event event) {
        if (event instanceof Birth birth) {
            allocated += birth.placement() == Allocation.Placement.ELIMINATED ? 0 : birth.weight();
        } else if (event instanceof Collection pause
                && pause.cause().equals(Collection.PERIODIC)
                && (ownsPeriodic || awaitsPeriodic)) {
            awaitsPeriodic = false;
            return new Census(pause.number(), pause.number());
        }
        return null;
    }

    /** Returns the census if it has been taken at once. */
    @Nullable
    Census takeIfDue() {
        if (period == 0 || allocated < period || stopped || (request != null && request.isAlive())) {
            return null;
        }
        allocated = 0;
        if (collectors.isG1()) {
            awaitsPeriodic = true;
            // On a thread of its own: if the output stalled with the flag set, G1 would mark without end.
            request = new AgentThread("census", marking);
            request.start();
            return null;
        }
        int before = collectors.number();
        System.gc();
        return new Census(before + 1, collectors.number());
    }

    /** Asks for no more. */
    void stop() {
        stopped = true;
        marking.cancel();
    }

    /** Waits until the flags have their values back. */
    void finish(Duration patience) {
        if (request != null) {
            request.finish(patience);
        }
    }
}
