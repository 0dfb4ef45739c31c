package dev.tenure.simulator.flags;

import static dev.tenure.simulator.flags.Alignment.MB;

import dev.tenure.simulator.flags.FlagParser.Assignment;
import java.util.List;
import java.util.Optional;

/** Refuses what the JVM refuses at start-up: flags of another JDK, and flags that contradict each other. */
final class FlagCheck {
    private static final long LARGEST_HEAP = 1L << 44;

    private FlagCheck() {}

    static void check(Flags flags, int jdk) {
        for (Assignment assignment : flags.assignments()) {
            if (Flags.isCatalogued(assignment)) {
                FlagCatalog.whyRefused(assignment.name(), jdk).ifPresent(reason -> {
                    throw new FlagException(reason + ". " + remedy(assignment));
                });
            }
            if (Flag.named(assignment.name()).filter(Flag::isExperimental).isPresent()
                    && !flags.isOn(Flag.UnlockExperimentalVMOptions)) {
                throw new FlagException("The JVM would reject " + assignment.word()
                        + ", which is experimental. Put -XX:+UnlockExperimentalVMOptions before it.");
            }
        }
        notAbove(flags, Flag.InitialHeapSize, Flag.MaxHeapSize);
        notAbove(flags, Flag.MinHeapSize, Flag.MaxHeapSize);
        notAbove(flags, Flag.MinHeapSize, Flag.InitialHeapSize);
        notAbove(flags, Flag.InitialTenuringThreshold, Flag.MaxTenuringThreshold);
        notAbove(flags, Flag.MinHeapFreeRatio, Flag.MaxHeapFreeRatio);
        notAbove(flags, Flag.G1NewSizePercent, Flag.G1MaxNewSizePercent);
        within(flags, Flag.MaxHeapSize, 2 * MB, LARGEST_HEAP);
        within(flags, Flag.MaxRAM, 4 * MB, Long.MAX_VALUE);
        within(flags, Flag.NewSize, 1, LARGEST_HEAP);
        within(flags, Flag.NewRatio, 1, Integer.MAX_VALUE);
        within(flags, Flag.SurvivorRatio, 1, Integer.MAX_VALUE);
        within(flags, Flag.G1ReservePercent, 0, 50);
        within(flags, Flag.MinHeapFreeRatio, 0, 99);
        within(flags, Flag.ParallelGCThreads, 1, Integer.MAX_VALUE);
        within(flags, Flag.ObjectAlignmentInBytes, 8, 256);
        if (Long.bitCount(flags.get(Flag.ObjectAlignmentInBytes)) != 1) {
            throw new FlagException(
                    "The JVM would reject an ObjectAlignmentInBytes that is no power of 2. Use 8 or 16.");
        }
        if (flags.isOn(Flag.InitialHeapSize)) {
            within(flags, Flag.InitialHeapSize, MB, LARGEST_HEAP);
        }
        if (flags.isOn(Flag.G1HeapRegionSize)) {
            within(flags, Flag.G1HeapRegionSize, MB, (jdk > 17 ? 512 : 32) * MB);
        }
    }

    /** The collector that the flags ask for, if any. */
    static Optional<Collector> chosenCollector(Flags flags) {
        List<String> words = flags.collectorWords();
        if (words.stream().map(FlagCheck::family).distinct().count() > 1) {
            throw new FlagException(
                    "The JVM would reject two collectors, " + String.join(" and ", words) + ". Keep one of them.");
        }
        for (Collector collector : Collector.values()) {
            if (!words.isEmpty() && family(words.get(0)).equals(collector.flag())) {
                return Optional.of(collector);
            }
        }
        if (!words.isEmpty()) {
            throw new FlagException("Tenure has no model of " + words.get(0)
                    + ". It predicts -XX:+UseSerialGC, -XX:+UseParallelGC, -XX:+UseG1GC and, on JDK 8 and 11, CMS.");
        }
        return Optional.empty();
    }

    private static String family(String word) {
        return word.replace("ParallelOld", "Parallel").replace("ParNew", "ConcMarkSweep");
    }

    private static String remedy(Assignment assignment) {
        if (assignment.name().endsWith("PermSize")) {
            return "Classes now live in metaspace: did you mean "
                    + assignment.word().replace("PermSize", "MetaspaceSize") + "?";
        }
        return "Leave out " + assignment.word() + ", or choose another JDK.";
    }

    private static void notAbove(Flags flags, Flag lower, Flag upper) {
        if (flags.isSet(lower) && flags.isSet(upper) && flags.get(lower) > flags.get(upper) && flags.isOn(upper)) {
            throw new FlagException("The JVM would reject " + flags.word(lower) + ", as it is above "
                    + flags.word(upper) + ". Lower the first or raise the second.");
        }
    }

    private static void within(Flags flags, Flag flag, long min, long max) {
        if (flags.isSet(flag) && (flags.get(flag) < min || flags.get(flag) > max)) {
            String bound = flags.get(flag) < min ? "at least " + Flags.size(min) : "at most " + Flags.size(max);
            throw new FlagException("The JVM would reject " + flags.word(flag) + ". Give it " + bound + ".");
        }
    }
}
