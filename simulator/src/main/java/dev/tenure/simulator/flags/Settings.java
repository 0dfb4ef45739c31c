package dev.tenure.simulator.flags;

import static dev.tenure.simulator.flags.Alignment.MB;

import java.util.ArrayList;
import java.util.List;

/**
 * A JVM as it starts: what it was given, and what its ergonomics chose.
 *
 * @param flags those of the command line only, as HotSpot treats a value that was given differently from its own
 * @param jdk the feature release, such as 17
 * @param workers the threads that share a pause's work
 */
public record Settings(Flags flags, int jdk, Machine machine, Collector collector, HeapSizes sizes, int workers) {
    private static final long SERVER_MEMORY = 1792 * MB;

    /** Resolves flags, or throws a {@link FlagException} if that JVM would not start or has no model. */
    public static Settings of(Flags flags, int jdk, Machine machine) {
        if (jdk < 8) {
            throw new FlagException("Tenure has no model of JDK " + jdk + ". Choose 8, 11, 17, 21 or 25.");
        }
        FlagCheck.check(flags, jdk);
        int cpus = flags.isSet(Flag.ActiveProcessorCount) ? (int) flags.get(Flag.ActiveProcessorCount) : machine.cpus();
        boolean server = cpus >= 2 && machine.memoryBytes() >= SERVER_MEMORY;
        Collector collector = FlagCheck.chosenCollector(flags)
                .orElse(!server ? Collector.SERIAL : jdk == 8 ? Collector.PARALLEL : Collector.G1);
        int workers = cpus <= 8 ? cpus : 8 + (cpus - 8) * 5 / 8;
        if (collector == Collector.SERIAL) {
            workers = 1;
        } else if (flags.isSet(Flag.ParallelGCThreads)) {
            workers = (int) flags.get(Flag.ParallelGCThreads);
        }
        HeapSizes sizes = Ergonomics.sizes(flags, collector, jdk, machine.memoryBytes(), workers);
        if (sizes.maxHeap() < 2 * MB) {
            throw new FlagException("These flags leave the JVM a heap under 2 MB. Give it more memory, or -Xmx.");
        }
        return new Settings(flags, jdk, machine, collector, sizes, workers);
    }

    /** The same JVM with some flags in place of their counterparts. */
    public Settings with(Flags given) {
        return of(flags.replacedBy(given), jdk, machine);
    }

    /** The age at which an object is promoted at the latest; 16 means never. */
    public int maxTenuringThreshold() {
        if (flags.isOn(Flag.AlwaysTenure) || flags.isOn(Flag.NeverTenure)) {
            return flags.isOn(Flag.AlwaysTenure) ? 0 : 16;
        }
        boolean cmsDefault = collector == Collector.CMS
                && !flags.isSet(Flag.MaxTenuringThreshold)
                && !flags.isSet(Flag.SurvivorRatio);
        return cmsDefault ? 6 : (int) flags.get(Flag.MaxTenuringThreshold);
    }

    /** The threshold of the first young collection. */
    public int initialTenuringThreshold() {
        int highest = maxTenuringThreshold();
        boolean adapts = collector == Collector.PARALLEL && flags.isOn(Flag.UseAdaptiveSizePolicy) && highest < 16;
        return adapts ? (int) Math.min(highest, flags.get(Flag.InitialTenuringThreshold)) : highest;
    }

    /** Whether young was given the whole heap or more, which the JVM cuts down with a warning. */
    public boolean youngIsCut() {
        return flags.isSet(Flag.NewSize) && flags.get(Flag.NewSize) >= sizes.maxHeap();
    }

    /** The memory flags that the model leaves out of account. */
    public List<String> unmodelledFlags() {
        return flags.unmodelled().words();
    }

    /** The flags that this collector itself pays no heed to. */
    public List<String> idleFlags() {
        List<String> idle = new ArrayList<>();
        for (Flag flag : Flag.values()) {
            if (flags.isSet(flag) && !heeds(flag)) {
                idle.add(flags.word(flag));
            }
        }
        return idle;
    }

    private boolean heeds(Flag flag) {
        return switch (flag) {
            case PretenureSizeThreshold -> collector == Collector.SERIAL || collector == Collector.CMS;
            case MaxGCPauseMillis, GCTimeRatio -> collector == Collector.PARALLEL || collector == Collector.G1;
            case UseAdaptiveSizePolicy, InitialSurvivorRatio, MinSurvivorRatio, InitialTenuringThreshold ->
                collector == Collector.PARALLEL;
            case TargetSurvivorRatio -> collector != Collector.PARALLEL;
            case InitiatingHeapOccupancyPercent -> collector == Collector.G1;
            case ParallelGCThreads -> collector != Collector.SERIAL;
            case ConcGCThreads, ExplicitGCInvokesConcurrent -> collector == Collector.G1 || collector == Collector.CMS;
            case CMSInitiatingOccupancyFraction, UseCMSInitiatingOccupancyOnly -> collector == Collector.CMS;
            default -> collector == Collector.G1 || !flag.name().startsWith("G1");
        };
    }
}
