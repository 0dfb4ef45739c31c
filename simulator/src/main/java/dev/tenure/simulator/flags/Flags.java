package dev.tenure.simulator.flags;

import dev.tenure.simulator.flags.FlagParser.Assignment;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** The memory flags of a command line. As in the JVM, the last word for a flag wins. Immutable. */
public final class Flags {
    private static final Set<String> UNMODELLED_COLLECTORS = Set.of("UseZGC", "UseShenandoahGC", "UseEpsilonGC");

    private final Map<String, Assignment> byName = new LinkedHashMap<>();

    private Flags(Collection<Assignment> assignments) {
        for (Assignment assignment : assignments) {
            byName.remove(assignment.name());
            byName.put(assignment.name(), assignment);
        }
    }

    /**
     * Reads a command line's words, and passes over those that do not bear on memory.
     *
     * @throws FlagException if a memory flag is misspelt or has a value that no JVM takes
     */
    public static Flags parse(List<String> words) {
        return new Flags(
                words.stream().flatMap(word -> FlagParser.parse(word).stream()).toList());
    }

    /** As {@link #parse}, for words that a JVM itself judges: those that it would object to are passed over too. */
    public static Flags readable(List<String> words) {
        List<Assignment> assignments = new ArrayList<>();
        for (String word : words) {
            try {
                assignments.addAll(FlagParser.parse(word));
            } catch (FlagException e) {
                // Whether the JVM starts with it is for the JVM to say.
            }
        }
        return new Flags(assignments);
    }

    public static Flags of(String... words) {
        return parse(List.of(words));
    }

    /** The word that gives a flag the value that a running JVM shows for it. */
    public static String word(String name, String value) {
        return switch (value) {
            case "true" -> "-XX:+" + name;
            case "false" -> "-XX:-" + name;
            default -> "-XX:" + name + "=" + value;
        };
    }

    /** Reads a size as the JVM spells it, such as {@code 512m}. */
    public static long parseSize(String text) {
        return (long) FlagParser.number(text, text);
    }

    /** Spells a size as the JVM takes it, in the largest unit that is exact. */
    public static String size(long bytes) {
        int unit = bytes == 0 ? 0 : Math.min(3, Long.numberOfTrailingZeros(bytes) / 10);
        return (bytes >> (10 * unit)) + List.of("", "k", "m", "g").get(unit);
    }

    /**
     * These flags with others in place of their counterparts. A collector replaces the collector, a ratio or
     * percentage replaces the size that would override it, and a maximum heap takes a larger initial one down with it.
     */
    public Flags replacedBy(Flags given) {
        boolean newCollector = !given.collectorWords().isEmpty();
        List<Assignment> merged = new ArrayList<>(byName.values());
        merged.removeIf(old -> (newCollector && choosesCollector(old.name()))
                || Flag.named(old.name()).filter(given::supersedes).isPresent());
        if (given.isSet(Flag.MaxHeapSize)
                && !given.isSet(Flag.InitialHeapSize)
                && get(Flag.InitialHeapSize) > given.get(Flag.MaxHeapSize)) {
            merged.addAll(FlagParser.parse("-Xms" + size(given.get(Flag.MaxHeapSize))));
        }
        merged.addAll(given.byName.values());
        return new Flags(merged);
    }

    /** Leaves out the flags that a JDK does not have. */
    public Flags knownTo(int jdk) {
        return keeping(assignment -> !isCatalogued(assignment)
                || FlagCatalog.whyRefused(assignment.name(), jdk).isEmpty());
    }

    /** With the flag that experimental ones need before them, if there are any. */
    public Flags unlocked() {
        boolean needed = byName.keySet().stream()
                .anyMatch(name -> Flag.named(name).filter(Flag::isExperimental).isPresent());
        return needed ? of("-XX:+" + Flag.UnlockExperimentalVMOptions).replacedBy(this) : this;
    }

    /** Leaves out the choice of a collector, and all that sizes or divides its heap. */
    public Flags withoutHeapTuning() {
        return keeping(assignment ->
                Flag.named(assignment.name()).filter(Flag::tunesHeap).isEmpty());
    }

    /** Leaves out the flags that the models obey. */
    public Flags unmodelled() {
        return keeping(assignment -> Flag.named(assignment.name()).isEmpty());
    }

    /** The words to put on a command line. */
    public List<String> words() {
        return byName.values().stream().map(Assignment::word).distinct().toList();
    }

    public boolean isSet(Flag flag) {
        return byName.containsKey(flag.name());
    }

    /** The value given, or else the usual default. */
    public long get(Flag flag) {
        return (long) decimal(flag);
    }

    public boolean isOn(Flag flag) {
        return get(flag) != 0;
    }

    /** A percentage as a share of 1. */
    public double share(Flag flag) {
        return decimal(flag) / 100;
    }

    double decimal(Flag flag) {
        Assignment assignment = byName.get(flag.name());
        return assignment == null ? flag.usual : assignment.value();
    }

    /** The word that set a flag. */
    public String word(Flag flag) {
        Assignment assignment = byName.get(flag.name());
        return assignment == null ? flag.name() : assignment.word();
    }

    List<String> collectorWords() {
        return keeping(assignment ->
                        choosesCollector(assignment.name()) && assignment.word().startsWith("-XX:+"))
                .words();
    }

    Collection<Assignment> assignments() {
        return byName.values();
    }

    /** {@code -Xms} sets MinHeapSize in JDKs that have no such flag. */
    static boolean isCatalogued(Assignment assignment) {
        return assignment.word().startsWith("-XX:") && FlagCatalog.isMemoryFlag(assignment.name());
    }

    private boolean supersedes(Flag old) {
        return switch (old) {
            case MaxHeapSize -> isSet(Flag.MaxRAMPercentage) || isSet(Flag.MaxRAMFraction);
            case InitialHeapSize, MinHeapSize -> isSet(Flag.InitialRAMPercentage);
            case NewSize, MaxNewSize -> isSet(Flag.NewRatio);
            default -> false;
        };
    }

    private static boolean choosesCollector(String name) {
        return UNMODELLED_COLLECTORS.contains(name)
                || Flag.named(name).filter(Flag::choosesCollector).isPresent();
    }

    private Flags keeping(Predicate<Assignment> wanted) {
        return new Flags(byName.values().stream().filter(wanted).toList());
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Flags flags && byName.equals(flags.byName);
    }

    @Override
    public int hashCode() {
        return byName.hashCode();
    }

    @Override
    public String toString() {
        return String.join(" ", words());
    }
}
