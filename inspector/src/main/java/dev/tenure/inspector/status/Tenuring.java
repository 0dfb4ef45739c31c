package dev.tenure.inspector.status;

import dev.tenure.inspector.attach.Counters;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The survivors' ages after the last young collection, and the age at which the next will promote.
 *
 * @param bytesByAge from age 1 up; empty under Parallel, which keeps no age table
 */
public record Tenuring(long threshold, long maxThreshold, long desiredSurvivorBytes, List<Long> bytesByAge) {
    static @Nullable Tenuring of(Counters counters) {
        Long threshold = counters.find("sun.gc.policy.tenuringThreshold");
        if (threshold == null) {
            return null;
        }
        List<Long> ages = new ArrayList<>();
        for (int age = 1; age < counters.number("sun.gc.generation.0.agetable.size"); age++) {
            ages.add(counters.number("sun.gc.generation.0.agetable.bytes." + (age < 10 ? "0" : "") + age));
        }
        return new Tenuring(
                threshold,
                counters.number("sun.gc.policy.maxTenuringThreshold"),
                counters.number("sun.gc.policy.desiredSurvivorSize"),
                List.copyOf(ages));
    }
}
