package dev.tenure.agent.jvm;

import com.sun.management.VMOption;
import dev.tenure.agent.gc.Collectors;
import dev.tenure.recording.event.Start;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import jdk.internal.misc.VM;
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

    /** The flags that an earlier census may have set and put back, with their defaults. */
    private static final Map<String, String> CENSUS_DEFAULTS =
            Map.of("G1PeriodicGCInterval", "0", "MaxHeapFreeRatio", "70");

    private JvmDescription() {}

    public static Start read(
            Collectors collectors, PoolBeans pools, boolean attached, boolean followsSamples, long startMillis) {
        return new Start(
                System.getProperty("java.runtime.version"),
                Runtime.version().feature(),
                OwnProcess.pid(),
                System.currentTimeMillis() - Uptime.millis() + startMillis,
                startMillis,
                attached,
                Runtime.getRuntime().availableProcessors(),
                OwnProcess.limitBytes(),
                flags(),
                collectors.names(),
                pools.names(),
                followsSamples);
    }

    /** The JVM's own options. */
    public static List<String> arguments() {
        // With no option at all, the JVM gives null.
        String[] arguments = VM.getRuntimeArguments();
        return arguments == null ? List.of() : List.of(arguments);
    }

    /** The flag's value, or the empty string if this JVM has no such flag. */
    public static String flag(String name) {
        VMOption option = option(name);
        return option == null ? "" : option.getValue();
    }

    private static List<Start.Flag> flags() {
        List<String> arguments = arguments();
        List<Start.Flag> flags = new ArrayList<>();
        for (String name : MEMORY_FLAGS.split(" ", -1)) {
            VMOption option = option(name);
            if (option != null) {
                VMOption.Origin origin = option.getOrigin();
                // A size that the user gave and the JVM then rounded is reported as the JVM's own.
                boolean chosen = origin == VMOption.Origin.ERGONOMIC
                        ? isGiven(name, arguments)
                        : origin != VMOption.Origin.DEFAULT;
                chosen &= !(origin == VMOption.Origin.MANAGEMENT
                        && option.getValue().equals(CENSUS_DEFAULTS.get(name)));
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
            return Management.FLAGS.getVMOption(name);
        } catch (IllegalArgumentException e) {
            return null;
        }
    }
}
