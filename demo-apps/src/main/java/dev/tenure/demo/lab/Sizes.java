package dev.tenure.demo.lab;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryUsage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Prints how the JVM laid out its memory, before any collection has changed it. Sizes are bytes.
 *
 * <p>Run with no flags. Then with {@code -Xms600m -Xmx600m}, under {@code -XX:+UseSerialGC}, {@code
 * -XX:+UseParallelGC} and {@code -XX:+UseG1GC}. Arguments name flags to print as well.
 */
public final class Sizes {
    public static void main(String[] args) {
        OperatingSystemMXBean system = (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        Report.say("vm", System.getProperty("java.vm.name"));
        Report.say("os", system.getName());
        Report.say("ram", system.getTotalPhysicalMemorySize());
        Report.say("collector", Heap.collector());
        Report.say("totalMemory()", Runtime.getRuntime().totalMemory());
        if (Heap.hasEden()) {
            space("eden", Heap.eden());
            space("survivor", Heap.survivor());
            space("old", Heap.old());
        }
        space("metaspace", Heap.pool("Metaspace").getUsage());
        List<String> pools = new ArrayList<>();
        for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
            pools.add(pool.getName());
        }
        Report.say("pools", String.join(", ", pools));
        List<String> flags = new ArrayList<>(Arrays.asList(
                "InitialHeapSize",
                "MaxHeapSize",
                "MaxRAM",
                "NewRatio",
                "SurvivorRatio",
                "MetaspaceSize",
                "MaxGCPauseMillis"));
        flags.addAll(Arrays.asList(args));
        for (String flag : flags) {
            Report.say(flag, Jvm.flag(flag));
        }
        Report.say("collections", Heap.collections());
    }

    private static void space(String name, MemoryUsage usage) {
        Report.say(name, usage.getCommitted());
        Report.say(name + " max", usage.getMax());
    }
}
