package dev.tenure.agent.jvm;

import com.sun.management.HotSpotDiagnosticMXBean;
import com.sun.management.OperatingSystemMXBean;
import com.sun.management.VMOption;
import dev.tenure.recording.event.Start;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Describes the JVM. Only flags that are listed here are read, as others may hold paths, commands or secrets. */
public final class JvmDescription {
    private static final String MEMORY_FLAGS = """
            UseSerialGC UseParallelGC UseG1GC UseZGC ZGenerational UseShenandoahGC UseEpsilonGC \
            MinHeapSize InitialHeapSize MaxHeapSize NewSize MaxNewSize OldSize NewRatio SurvivorRatio \
            InitialSurvivorRatio MinSurvivorRatio TargetSurvivorRatio InitialTenuringThreshold MaxTenuringThreshold \
            AlwaysTenure NeverTenure PretenureSizeThreshold MinHeapFreeRatio MaxHeapFreeRatio MarkSweepDeadRatio \
            MaxRAM MaxRAMPercentage MinRAMPercentage InitialRAMPercentage ActiveProcessorCount \
            ParallelGCThreads ConcGCThreads UseAdaptiveSizePolicy MaxGCPauseMillis GCTimeRatio UseGCOverheadLimit \
            GCTimeLimit GCHeapFreeLimit ScavengeBeforeFullGC DisableExplicitGC ExplicitGCInvokesConcurrent \
            G1HeapRegionSize G1ReservePercent G1NewSizePercent G1MaxNewSizePercent InitiatingHeapOccupancyPercent \
            G1UseAdaptiveIHOP G1MixedGCLiveThresholdPercent G1HeapWastePercent G1MixedGCCountTarget \
            G1OldCSetRegionThresholdPercent G1PeriodicGCInterval UseStringDeduplication AlwaysPreTouch \
            MetaspaceSize MaxMetaspaceSize CompressedClassSpaceSize MaxDirectMemorySize ReservedCodeCacheSize \
            ThreadStackSize UseTLAB TLABSize TLABWasteTargetPercent SoftRefLRUPolicyMSPerMB UseCompressedOops \
            UseCompressedClassPointers UseCompactObjectHeaders ObjectAlignmentInBytes DoEscapeAnalysis""";

    private static final Map<String, String> SHORTHANDS = Map.of(
            "MinHeapSize",
            "-Xms",
            "InitialHeapSize",
            "-Xms",
            "MaxHeapSize",
            "-Xmx",
            "NewSize",
            "-Xmn",
            "MaxNewSize",
            "-Xmn");

    private JvmDescription() {}

    public static Start read(CollectorBeans collectors, PoolBeans pools, boolean attached, long startMillis) {
        List<String> beans = new ArrayList<>();
        for (GarbageCollectorMXBean bean : collectors.all()) {
            beans.add(bean.getName());
        }
        return new Start(
                Runtime.version().toString(),
                Runtime.version().feature(),
                ProcessHandle.current().pid(),
                System.currentTimeMillis() - Uptime.millis() + startMillis,
                startMillis,
                attached,
                Runtime.getRuntime().availableProcessors(),
                ((OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean()).getTotalMemorySize(),
                flags(),
                beans,
                pools.names(),
                collectors.agesObjects());
    }

    /** The flag's value, or the empty string if this JVM has no such flag. */
    public static String flag(String name) {
        VMOption option = option(name);
        return option == null ? "" : option.getValue();
    }

    private static List<Start.Flag> flags() {
        List<String> arguments = ManagementFactory.getRuntimeMXBean().getInputArguments();
        List<Start.Flag> flags = new ArrayList<>();
        for (String name : MEMORY_FLAGS.split(" ", -1)) {
            VMOption option = option(name);
            if (option != null) {
                VMOption.Origin origin = option.getOrigin();
                // A size that the user gave and the JVM then rounded is reported as the JVM's own.
                boolean chosen = origin == VMOption.Origin.ERGONOMIC
                        ? isGiven(name, arguments)
                        : origin != VMOption.Origin.DEFAULT;
                flags.add(new Start.Flag(name, option.getValue(), chosen));
            }
        }
        return flags;
    }

    private static boolean isGiven(String name, List<String> arguments) {
        String spelled = "-XX:" + name + "=";
        for (String argument : arguments) {
            if (argument.startsWith(spelled) || argument.startsWith(SHORTHANDS.getOrDefault(name, spelled))) {
                return true;
            }
        }
        return false;
    }

    private static @Nullable VMOption option(String name) {
        try {
            return Diagnostics.BEAN.getVMOption(name);
        } catch (IllegalArgumentException e) {
            return null;
        }
    }

    private static final class Diagnostics {
        static final HotSpotDiagnosticMXBean BEAN = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
    }
}
