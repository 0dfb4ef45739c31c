package dev.tenure.agent.classes;

import dev.tenure.agent.jvm.Management;
import dev.tenure.recording.event.LoaderCount;
import java.lang.instrument.Instrumentation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/**
 * Counts the application's class loaders, which no MXBean does. More classes may be a start-up; more loaders of one
 * type after each collection are a leak.
 *
 * <p>Listing the classes keeps them alive through a marking that has begun, and takes milliseconds. So it is done just
 * after old has been collected, which is when the count means most, and otherwise ever more rarely.
 */
public final class LoaderCounter {
    private static final String AGENT_LOADER = "dev.tenure.agent.stub.AgentStub$AgentLoader";
    private static final long LEAST_GAP_MILLIS = 2_000;

    /** Counting takes no more than one part in this many of the time, beyond a first allowance. */
    private static final long TIME_SHARE = 200;

    private static final long ALLOWANCE_MILLIS = 30;

    private final Instrumentation instrumentation;
    private final long began;
    private Map<String, Integer> reported = Map.of();
    private final Map<String, String> examples = new HashMap<>();
    private long classChanges = -1;
    private long allowedMillis;
    private long dueMillis;

    public LoaderCounter(Instrumentation instrumentation, long began) {
        this.instrumentation = instrumentation;
        this.began = began;
        allowedMillis = began - TIME_SHARE * ALLOWANCE_MILLIS;
    }

    /** The counts that have changed since the last call. Until it is time to count, they may change to unknown. */
    public List<LoaderCount> changes(long millis, boolean afterOldCollection, boolean last) {
        long changes = Management.CLASSES.getTotalLoadedClassCount() + Management.CLASSES.getUnloadedClassCount();
        if (changes == classChanges) {
            return List.of();
        }
        if (!last && millis < (afterOldCollection ? allowedMillis : dueMillis)) {
            Map<String, Integer> unknown = new HashMap<>();
            for (String type : reported.keySet()) {
                unknown.put(type, LoaderCount.UNKNOWN);
            }
            return report(millis, unknown);
        }
        classChanges = changes;
        long start = System.nanoTime();
        Map<String, Integer> alive = count();
        allowedMillis = Math.max(allowedMillis, millis - TIME_SHARE * ALLOWANCE_MILLIS)
                + TIME_SHARE * (System.nanoTime() - start) / 1_000_000;
        dueMillis = Math.max(allowedMillis, millis + Math.max(LEAST_GAP_MILLIS, (millis - began) / 4));

        return report(millis, alive);
    }

    private List<LoaderCount> report(long millis, Map<String, Integer> alive) {
        List<LoaderCount> counts = new ArrayList<>();
        for (Map.Entry<String, Integer> count : alive.entrySet()) {
            if (!count.getValue().equals(reported.get(count.getKey()))) {
                counts.add(new LoaderCount(
                        millis, count.getKey(), count.getValue(), examples.getOrDefault(count.getKey(), "")));
            }
        }
        reported = alive;
        return counts;
    }

    private Map<String, Integer> count() {
        // By identity, so that none of a loader's own code runs.
        IdentityHashMap<ClassLoader, Class<?>> loaders = new IdentityHashMap<>();
        for (Class<?> type : instrumentation.getAllLoadedClasses()) {
            ClassLoader loader = type.getClassLoader();
            if (loader != null && !type.isArray() && !type.isHidden()) {
                loaders.put(loader, type);
            }
        }
        Map<String, Integer> alive = new HashMap<>();
        for (String type : reported.keySet()) {
            alive.put(type, 0);
        }
        for (Map.Entry<ClassLoader, Class<?>> loader : loaders.entrySet()) {
            String type = loader.getKey().getClass().getName();
            // The JDK's internal loaders are the built-in ones, and one for each method that reflection has made fast.
            if (!type.startsWith("jdk.internal.")
                    && !type.equals(AGENT_LOADER)
                    && !"dev.tenure.jffi".equals(loader.getValue().getModule().getName())) {
                alive.put(type, alive.getOrDefault(type, 0) + 1);
                examples.put(type, loader.getValue().getName());
            }
        }
        return alive;
    }
}
