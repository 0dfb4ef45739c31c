package dev.tenure.simulator.flags;

import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The flags that the models obey, under HotSpot's names, with their usual defaults. A switch is 0 or 1. */
public enum Flag {
    UseSerialGC(Type.SWITCH, 0),
    UseParallelGC(Type.SWITCH, 0),
    UseParallelOldGC(Type.SWITCH, 0),
    UseG1GC(Type.SWITCH, 0),
    UseConcMarkSweepGC(Type.SWITCH, 0),
    UseParNewGC(Type.SWITCH, 0),

    MaxHeapSize(Type.NUMBER, 130_862_280),
    InitialHeapSize(Type.NUMBER, 0),
    MinHeapSize(Type.NUMBER, 0),
    MaxRAM(Type.NUMBER, 128L << 30),
    MaxRAMPercentage(Type.DECIMAL_PERCENT, 25),
    MinRAMPercentage(Type.DECIMAL_PERCENT, 50),
    InitialRAMPercentage(Type.DECIMAL_PERCENT, 1.5625),
    MaxRAMFraction(Type.POSITIVE, 4),
    MinHeapFreeRatio(Type.PERCENT, 40),
    MaxHeapFreeRatio(Type.PERCENT, 70),

    NewSize(Type.NUMBER, 1_363_144),
    MaxNewSize(Type.NUMBER, 0),
    NewRatio(Type.NUMBER, 2),
    SurvivorRatio(Type.POSITIVE, 8),
    TargetSurvivorRatio(Type.PERCENT, 50),
    MaxTenuringThreshold(Type.AGE, 15),
    InitialTenuringThreshold(Type.AGE, 7),
    AlwaysTenure(Type.SWITCH, 0),
    NeverTenure(Type.SWITCH, 0),
    PretenureSizeThreshold(Type.NUMBER, 0),
    MarkSweepDeadRatio(Type.PERCENT, 5),

    UseAdaptiveSizePolicy(Type.SWITCH, 1),
    InitialSurvivorRatio(Type.NUMBER, 8),
    MinSurvivorRatio(Type.POSITIVE, 3),
    MaxGCPauseMillis(Type.POSITIVE, 200),
    GCTimeRatio(Type.NUMBER, 99),
    ScavengeBeforeFullGC(Type.SWITCH, 1),
    UseGCOverheadLimit(Type.SWITCH, 1),

    G1HeapRegionSize(Type.NUMBER, 0),
    G1NewSizePercent(Type.PERCENT, 5),
    G1MaxNewSizePercent(Type.PERCENT, 60),
    G1ReservePercent(Type.PERCENT, 10),
    InitiatingHeapOccupancyPercent(Type.PERCENT, 45),
    G1UseAdaptiveIHOP(Type.SWITCH, 1),
    G1MixedGCLiveThresholdPercent(Type.PERCENT, 85),
    G1HeapWastePercent(Type.PERCENT, 5),
    G1MixedGCCountTarget(Type.NUMBER, 8),
    G1OldCSetRegionThresholdPercent(Type.PERCENT, 10),

    CMSInitiatingOccupancyFraction(Type.PERCENT, 92),
    UseCMSInitiatingOccupancyOnly(Type.SWITCH, 0),

    DisableExplicitGC(Type.SWITCH, 0),
    ExplicitGCInvokesConcurrent(Type.SWITCH, 0),
    UseCompactObjectHeaders(Type.SWITCH, 0),
    UseCompressedOops(Type.SWITCH, 1),
    UseCompressedClassPointers(Type.SWITCH, 1),
    ObjectAlignmentInBytes(Type.POSITIVE, 8),
    MetaspaceSize(Type.NUMBER, 21L << 20),
    MaxMetaspaceSize(Type.NUMBER, 1L << 62),
    ActiveProcessorCount(Type.POSITIVE, 0),
    ParallelGCThreads(Type.NUMBER, 0),
    ConcGCThreads(Type.NUMBER, 0),
    AlwaysPreTouch(Type.SWITCH, 0),
    UnlockExperimentalVMOptions(Type.SWITCH, 0);

    enum Type {
        SWITCH(0, 1),
        NUMBER(0, Double.MAX_VALUE),
        POSITIVE(1, Double.MAX_VALUE),
        PERCENT(0, 100),
        DECIMAL_PERCENT(0, 100),
        AGE(0, 16);

        final double min;
        final double max;

        Type(double min, double max) {
            this.min = min;
            this.max = max;
        }
    }

    private static final Map<String, Flag> BY_NAME =
            Arrays.stream(values()).collect(Collectors.toMap(Flag::name, flag -> flag));

    final Type type;
    final double usual;

    Flag(Type type, double usual) {
        this.type = type;
        this.usual = usual;
    }

    static Optional<Flag> named(String name) {
        return Optional.ofNullable(BY_NAME.get(name));
    }

    boolean choosesCollector() {
        return compareTo(UseParNewGC) <= 0;
    }

    boolean tunesHeap() {
        return compareTo(DisableExplicitGC) < 0;
    }

    boolean isExperimental() {
        return this == G1NewSizePercent
                || this == G1MaxNewSizePercent
                || this == G1MixedGCLiveThresholdPercent
                || this == G1OldCSetRegionThresholdPercent;
    }
}
