package dev.tenure.check;

import dev.tenure.simulator.Rule;
import dev.tenure.simulator.flags.Flag;
import dev.tenure.simulator.flags.HeapSizes;
import dev.tenure.simulator.flags.Settings;
import dev.tenure.simulator.flags.Textbook;
import dev.tenure.simulator.flags.Tlabs;
import dev.tenure.simulator.model.AgeTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Fills the three columns, and says why they differ. Every figure of the rules' comes from the simulator. */
final class Comparisons {
    /** The textbook speaks in round shares, so it differs only by more than this. */
    private static final double ROUNDING = 0.03;

    private static final String UNEXPLAINED =
            "The JVM's figure is not the rules', for a cause that Tenure does not model.";

    private final Reading reading;
    private final List<Comparison> rows = new ArrayList<>();

    Comparisons(Reading reading) {
        this.reading = reading;
    }

    List<Comparison> all() {
        Settings settings = reading.settings;
        heap(settings);
        if (settings != null) {
            generations(settings);
            tenuring(settings);
            tlab(settings);
        }
        metaspace();
        if (settings != null && reading.isG1()) {
            regions(settings);
        }
        if (settings == null) {
            // What was measured is still worth showing.
            Stream.of(Quantity.EDEN, Quantity.SURVIVOR, Quantity.OLD, Quantity.TENURING_THRESHOLD)
                    .filter(quantity -> reading.figure(quantity) > 0)
                    .forEach(quantity -> add(quantity, null, null, "", ""));
        }
        return rows.stream()
                .filter(row -> row.textbook() != null || row.rules() != null || row.jvm() != null)
                .toList();
    }

    private void heap(@Nullable Settings settings) {
        long memory = reading.flags.isSet(Flag.MaxRAM) ? reading.flags.get(Flag.MaxRAM) : reading.memoryBytes;
        String none = "Tenure has no rules for " + reading.collector + " with what is known here.";
        String otherMemory =
                "The JVM saw another amount of memory at its start, or has a flag that Tenure does not model.";
        add(
                Quantity.INITIAL_HEAP,
                memory == 0 ? null : Textbook.initialHeap(memory),
                settings == null ? null : settings.sizes().initialHeap(),
                settings == null
                        ? none
                        : setBy(Flag.InitialHeapSize, Flag.InitialRAMPercentage, Flag.MinHeapSize)
                                .orElse("It is 1/64 of memory, but at least a few megabytes and at most the maximum."),
                otherMemory);
        add(
                Quantity.MAX_HEAP,
                memory == 0 ? null : Textbook.maxHeap(memory),
                settings == null ? null : settings.sizes().maxHeap(),
                settings == null
                        ? none
                        : setBy(Flag.MaxHeapSize, Flag.MaxRAMPercentage, Flag.MaxRAMFraction, Flag.MinRAMPercentage)
                                .orElse(
                                        "A small machine gives up to half of its memory, and a large one what compressed pointers reach."),
                otherMemory);
    }

    private void generations(Settings settings) {
        HeapSizes rules = settings.sizes();
        HeapSizes atMost = Textbook.settings(settings, rules.maxHeap()).sizes();
        HeapSizes atStart = Textbook.settings(settings, rules.initialHeap()).sizes();
        Optional<String> young = setBy(Flag.MaxNewSize, Flag.NewSize, Flag.NewRatio, Flag.G1MaxNewSizePercent);
        String split = young.orElse(
                switch (settings.collector()) {
                    case G1 -> "G1 has no fixed boundary: young may take 60% of the heap, and old all of it.";
                    case CMS -> "CMS limits young by the number of its threads.";
                    default -> "Sizes are rounded to the collector's alignment.";
                });
        add(Quantity.MAX_YOUNG, atMost.maxYoung(), rules.maxYoung(), split, UNEXPLAINED);
        add(
                Quantity.MAX_OLD,
                atMost.maxOld(),
                rules.maxOld(),
                reading.isG1() ? "G1's old may take the whole heap." : split,
                UNEXPLAINED);
        if (reading.isG1()) {
            String moving = rules.initialYoung() == rules.maxYoung()
                    ? "Young has a fixed number of regions, and G1 divides them anew after each pause."
                    : "G1 chooses these anew after each pause, in whole regions, to meet its pause goal.";
            add(Quantity.EDEN, atStart.initialEden(), null, moving, "");
            add(Quantity.SURVIVOR, atStart.initialSurvivor(), null, moving, "");
            add(Quantity.OLD, atStart.initialOld(), null, moving, "");
            return;
        }
        String ratio = setBy(Flag.SurvivorRatio, Flag.InitialSurvivorRatio)
                .orElse(reading.isParallel() ? "Parallel starts at 6:1:1, by InitialSurvivorRatio." : "");
        String spaces =
                ratio.isEmpty() ? split : young.map(flags -> flags + " ").orElse("") + ratio;
        boolean adaptive = reading.isParallel() && reading.flags.isOn(Flag.UseAdaptiveSizePolicy);
        add(
                Quantity.EDEN,
                atStart.initialEden(),
                rules.initialEden(),
                spaces,
                since(adaptive ? Rule.ADAPTIVE_EDEN : Rule.YOUNG_RESIZE));
        add(
                Quantity.SURVIVOR,
                atStart.initialSurvivor(),
                rules.initialSurvivor(),
                spaces,
                since(adaptive ? Rule.ADAPTIVE_SURVIVOR : Rule.YOUNG_RESIZE));
        add(
                Quantity.OLD,
                atStart.initialOld(),
                rules.initialOld(),
                split,
                since(adaptive ? Rule.ADAPTIVE_OLD : Rule.OLD_RESIZE));
    }

    /** Why a space is no longer of the size that it started with. */
    private String since(Rule rule) {
        if (!reading.flagsKnown) {
            return "It was resized after the start, or a flag that the log does not show has set it.";
        }
        HeapSizes sizes = Objects.requireNonNull(reading.settings).sizes();
        if (sizes.minHeap() == sizes.maxHeap() && !(reading.isParallel() && rule != Rule.ADAPTIVE_OLD)) {
            return UNEXPLAINED;
        }
        return "The rules give the size at the start. "
                + (reading.hasCollected ? rule.sentence() : "It has grown since, for a large object.");
    }

    private void tenuring(Settings settings) {
        long highest = settings.maxTenuringThreshold();
        String limit = setBy(Flag.MaxTenuringThreshold, Flag.AlwaysTenure, Flag.NeverTenure)
                .orElse("CMS stops at 6.");
        add(Quantity.MAX_TENURING_THRESHOLD, Textbook.TENURING_THRESHOLD, highest, limit, UNEXPLAINED);

        long desired = reading.desiredSurvivorBytes > 0 || reading.isG1()
                ? reading.desiredSurvivorBytes
                : (long) (reading.figure(Quantity.SURVIVOR) * reading.flags.share(Flag.TargetSurvivorRatio));
        boolean byAges = !reading.isParallel() && desired > 0 && !reading.ages.isEmpty();
        long now = byAges
                ? AgeTable.threshold(reading.ages, (double) desired, (int) highest)
                : settings.initialTenuringThreshold();
        String lowered = reading.isParallel() ? Rule.ADAPTIVE_THRESHOLD.sentence() : Rule.DYNAMIC_THRESHOLD.sentence();
        add(
                Quantity.TENURING_THRESHOLD,
                Textbook.TENURING_THRESHOLD,
                now,
                now == highest
                        ? limit
                        : reading.isParallel() ? "Parallel starts at InitialTenuringThreshold." : lowered,
                byAges
                        ? "The JVM's threshold and its ages are of different collections."
                        : "The rules give the first. " + lowered);
    }

    private void tlab(Settings settings) {
        long eden = reading.figure(Quantity.EDEN) > 0
                ? reading.figure(Quantity.EDEN)
                : settings.sizes().initialYoung();
        if ("false".equals(reading.values.get("UseTLAB"))) {
            add(Quantity.TLAB, Textbook.tlab(eden), 0L, "Set by -XX:-UseTLAB.", "");
            return;
        }
        long waste = Objects.requireNonNullElse(reading.number("TLABWasteTargetPercent"), 1L);
        add(
                Quantity.TLAB,
                Textbook.tlab(eden),
                Tlabs.desiredBytes(settings, eden, waste, reading.allocatingThreads),
                "The " + waste
                        + "% is a target for waste: a TLAB is twice that share of eden, divided among the threads"
                        + (reading.isG1() ? ", and at most half a region." : "."),
                "The JVM's is the mean before its last collection; each thread's follows what it allocates.");
    }

    private void metaspace() {
        long threshold = reading.flags.get(Flag.MetaspaceSize);
        add(
                Quantity.METASPACE,
                threshold,
                null,
                "MetaspaceSize is no initial size. Metaspace is committed as classes are loaded.",
                "");
        add(
                Quantity.METASPACE_THRESHOLD,
                null,
                threshold,
                "",
                "Its default differs a little between JDKs, and it is never above MaxMetaspaceSize.");
    }

    private void regions(Settings settings) {
        HeapSizes sizes = settings.sizes();
        add(
                Quantity.REGION,
                Textbook.region(sizes.maxHeap()),
                sizes.regionBytes(),
                setBy(Flag.G1HeapRegionSize)
                        .orElse("A 2,048th of the heap is rounded to a power of two, from 1 to 32 MB."),
                UNEXPLAINED);
        boolean adaptive = reading.jdk > 8 && reading.flags.isOn(Flag.G1UseAdaptiveIHOP);
        long percent = reading.flags.get(Flag.InitiatingHeapOccupancyPercent);
        String reason = setBy(Flag.InitiatingHeapOccupancyPercent)
                        .map(flag -> flag + " ")
                        .orElse("")
                + (adaptive
                        ? "It holds for the first cycles; then G1 starts marking just early enough to end in time."
                        : "");
        rows.add(new Comparison(
                Quantity.IHOP,
                Quantity.IHOP.unit(),
                Textbook.IHOP_PERCENT,
                percent,
                reading.figures.get(Quantity.IHOP),
                reason.isEmpty() ? null : reason.strip()));
    }

    private Optional<String> setBy(Flag... candidates) {
        String words = Stream.of(candidates)
                .filter(reading.flags::isSet)
                .map(reading.flags::word)
                .distinct()
                .collect(Collectors.joining(" and "));
        boolean heapFromLog = !reading.flagsKnown
                && List.of(Flag.InitialHeapSize, Flag.MaxHeapSize).contains(candidates[0]);
        return words.isEmpty()
                ? Optional.ofNullable(heapFromLog ? "The log gives this size, which a flag will have set." : null)
                : Optional.of("Set by " + words + ".");
    }

    /** Takes a reason for the step from the textbook to the rules, and one for the step from the rules to the JVM. */
    private void add(Quantity quantity, @Nullable Long textbook, @Nullable Long rules, String first, String second) {
        Long jvm = reading.figures.get(quantity);
        List<String> reasons = new ArrayList<>();
        if (textbook != null && (rules == null || Math.abs(rules - textbook) > ROUNDING * textbook)) {
            reasons.add(first);
        }
        if (rules != null && jvm != null && !rules.equals(jvm)) {
            boolean guessed = !reading.flagsKnown && second.equals(UNEXPLAINED);
            reasons.add(guessed ? "A flag that the log does not show will have set the JVM's." : second);
        }
        String reason = String.join(" ", reasons).strip();
        rows.add(new Comparison(quantity, quantity.unit(), textbook, rules, jvm, reason.isEmpty() ? null : reason));
    }
}
