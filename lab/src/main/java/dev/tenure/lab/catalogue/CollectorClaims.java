package dev.tenure.lab.catalogue;

import static dev.tenure.lab.catalogue.Claim.CMS;
import static dev.tenure.lab.catalogue.Claim.G1;
import static dev.tenure.lab.catalogue.Claim.H20;
import static dev.tenure.lab.catalogue.Claim.PARALLEL;
import static dev.tenure.lab.catalogue.Claim.SERIAL;

import dev.tenure.analysis.history.Change;
import dev.tenure.analysis.history.GcEvent;
import dev.tenure.lab.bench.Bench;
import dev.tenure.lab.bench.NotApplicable;
import dev.tenure.lab.bench.Observation;
import dev.tenure.lab.bench.Run;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

final class CollectorClaims {
    private static final double MB = 1 << 20;
    private static final String PROMOTE_AT_ONCE = " -XX:MaxTenuringThreshold=0";
    private static final Pattern CARD_TABLE =
            Pattern.compile("&_byte_map\\[0]: 0x(\\p{XDigit}+) +&_byte_map\\[[^]]+]: 0x(\\p{XDigit}+)");

    private CollectorClaims() {}

    static List<Claim> all() {
        return List.of(
                new Claim("serial-old-copying", "Serial collects its old generation by copying.")
                        .run("FullOld", SERIAL + H20)
                        .predicts("Half of old is kept free to copy into, so no more than 50% of it can be alive.")
                        .judge(CollectorClaims::copying)
                        .rule("""
                                It is mark-compact: it marks what is alive, works out new addresses, adjusts all pointers and
                                slides the objects down. That needs no second space."""),
                new Claim("pause-goal-200ms", "Unless told otherwise, G1 and Parallel both keep pauses within 200 ms.")
                        .run("Sizes", "")
                        .predicts("MaxGCPauseMillis reads 200 under both.")
                        .judge(bench -> goals(bench.run(G1), bench.run(PARALLEL)))
                        .onlyWhen("the collector is G1, and as a goal")
                        .side("G1", G1, bench -> goals(bench.run()))
                        .side("Parallel", PARALLEL, bench -> goals(bench.run()))
                        .side(
                                "G1, 5 ms as a maximum",
                                G1 + " -XX:MaxGCPauseMillis=5 -Xms256m -Xmx256m",
                                CollectorClaims::worstPause)
                        .rule("""
                                Parallel has no pause goal unless you give it one. G1 sizes young to meet its goal, but a pause
                                that has begun lasts until all survivors are copied."""),
                new Claim(
                                "g1-humongous",
                                "G1 never copies an object that is larger than half a region: it is humongous.")
                        .run("Humongous", G1 + " -XX:G1HeapRegionSize=1m -Xms64m -Xmx64m")
                        .predicts("In regions of 1 MB, an array of 524,288 bytes moves and one of 524,304 stays.")
                        .judge(CollectorClaims::humongous)
                        .rule(
                                "Such an object gets whole regions of its own, which count as old. The rest of the last is wasted."),
                new Claim("g1-eager-reclaim", "Young collections free humongous objects that are unreachable.")
                        .run("EagerReclaim", G1 + " -Xms100m -Xmx100m -Xmn16m")
                        .predicts("A dropped array of 8 MB is gone after two young collections.")
                        .judge(bench -> reclaim(bench.replayed("a dropped byte[]", "")))
                        .onlyWhen("the array is of primitives")
                        .side("byte[]", "", bench -> reclaim(bench.logged("")))
                        .side("Object[]", "references", bench -> reclaim(bench.replayed("a dropped Object[]", "")))
                        .rule("""
G1 tracks the references to a humongous array of primitives, and frees it in any pause that
finds none. An array of references waits for marking or a full collection."""),
                new Claim("g1-ihop", "At 45% of the heap in old, G1 begins to mark, and then runs mixed collections.")
                        .run("MarkingStart", G1 + " -Xms100m -Xmx100m -Xmn5m" + PROMOTE_AT_ONCE)
                        .predicts("With 1 MB promoted at a time in a 100 MB heap, marking starts between 40 and 50 MB.")
                        .judge(CollectorClaims::markingStart)
                        .rule("""
                                The first cycles start at InitiatingHeapOccupancyPercent of the committed heap. From JDK 9, G1
                                then moves the threshold so that marking ends just in time."""),
                new Claim("card-size", "A card of the card table covers 512 KB of heap.")
                        .run("Sizes", SERIAL + " -Xms512m -Xmx512m -Xlog:gc+barrier=trace")
                        .predicts("A 512 MB heap has a table of 1,024 cards, a byte each.")
                        .judge(CollectorClaims::cards)
                        .rule("""
                                A card covers 512 bytes. Storing a reference marks its card, so that a young collection need
                                scan only the marked parts of old."""),
                new Claim("cms-65-percent", "CMS starts a cycle when old is 65% full, by default.")
                        .run("CmsStart", CMS + " -Xms110m -Xmx110m -Xmn10m -XX:CMSWaitDuration=10" + PROMOTE_AT_ONCE)
                        .predicts("As old fills in steps of 5%, the first cycle starts at the step past 65%.")
                        .judge(CollectorClaims::cmsStart)
                        .rule("""
                                The first cycle starts at 50%, to measure how long one takes. Later ones start when CMS expects
                                old to fill, or at 92%."""),
                new Claim(
                                "cms-fragmentation",
                                "CMS leaves gaps in old, until a large request needs a full GC to close them.")
                        .run(
                                "CmsFragmentation",
                                CMS + " -Xms72m -Xmx72m -Xmn8m -XX:+ExplicitGCInvokesConcurrent" + PROMOTE_AT_ONCE)
                        .predicts("With every other 8 KB block freed, a request for 16 MB causes a full collection.")
                        .judge(CollectorClaims::fragmentation)
                        .onlyWhen("the JDK is 11 or older, and so has CMS")
                        .rule(
                                "CMS never moves objects in old. When no gap is large enough, a full collection compacts it."));
    }

    private static Observation copying(Bench bench) {
        Run run = bench.run();
        if (!run.yes("collected")) {
            throw new NotApplicable("System.gc() did not collect old.");
        }
        long percent = run.number("old percent alive");
        return Observation.of(percent <= 50, "It collected an old generation in which %d%% was alive.", percent);
    }

    private static Observation goals(Run... runs) {
        return Observation.of(
                Stream.of(runs).allMatch(run -> run.is("MaxGCPauseMillis", "200")),
                "%s.",
                Stream.of(runs)
                        .map(run -> run.text("collector") + ": "
                                + (run.text("MaxGCPauseMillis").matches("\\d{1,9}")
                                        ? run.text("MaxGCPauseMillis") + " ms"
                                        : "no limit"))
                        .collect(Collectors.joining(". ")));
    }

    private static Observation worstPause(Bench bench) {
        double worst = bench.withProgram("PauseGoal").logged("").pauses().stream()
                .mapToDouble(GcEvent::millis)
                .max()
                .orElse(0);
        return Observation.of(worst <= 5, "As a linked list grew, the longest pause took %.0f ms.", worst);
    }

    private static Observation humongous(Bench bench) {
        Run run = bench.replayed("half a region, and 16 bytes more", "");
        return Observation.of(
                run.is("half a region", "moved") && run.is("16 bytes more", "stayed"),
                "The smaller %s in a young collection. The larger %s through that and a full one.",
                run.text("half a region"),
                run.text("16 bytes more"));
    }

    private static Observation reclaim(Run run) {
        if (run.number("MB added to old") < 4) {
            throw new NotApplicable("The array was not humongous in regions of this size.");
        }
        return Observation.of(
                run.number("MB left") < 4,
                "It added %d MB to old, of which %d were left.",
                run.number("MB added to old"),
                run.number("MB left"));
    }

    private static Observation markingStart(Bench bench) {
        Run run = bench.logged("");
        List<GcEvent> pauses = run.pauses();
        Change heap = heapBefore(pauses, "Concurrent Start");
        if (heap == null) {
            return Observation.of(
                    false, "Marking had not started after %d MB were promoted.", run.number("promoted MB"));
        }
        double percent = 100.0 * heap.after() / heap.capacity();
        return Observation.of(
                percent >= 40 && percent <= 50,
                "Marking started at %.0f%% of %.0f MB. Mixed collections: %d. G1UseAdaptiveIHOP is %s.",
                percent,
                heap.capacity() / MB,
                pauses.stream()
                        .filter(pause -> pause.kind() == GcEvent.Kind.MIXED)
                        .count(),
                run.text("G1UseAdaptiveIHOP"));
    }

    private static Observation cmsStart(Bench bench) {
        Run run = bench.logged("");
        Change heap = heapBefore(run.pauses(), "Initial Mark");
        if (heap == null) {
            return Observation.of(false, "No cycle had started when old was three quarters full.");
        }
        double percent = 100.0 * heap.after() / (1024 * run.number("old KB"));
        return Observation.of(
                percent >= 63 && percent <= 72,
                "The first cycle started at %.0f%%. CMSInitiatingOccupancyFraction reads %s.",
                percent,
                run.text("CMSInitiatingOccupancyFraction"));
    }

    /** The heap as the pause before the first of this name left it. All survivors are promoted, so that is old. */
    private static @Nullable Change heapBefore(List<GcEvent> pauses, String name) {
        for (int i = 1; i < pauses.size(); i++) {
            if (pauses.get(i).name().contains(name)) {
                return pauses.get(i - 1).spaces().heap();
            }
        }
        return null;
    }

    private static Observation cards(Bench bench) {
        Run run = bench.run();
        Matcher table = CARD_TABLE.matcher(run.output());
        if (!table.find()) {
            throw new NotApplicable("This JVM does not log where its card table lies.");
        }
        long cards = Long.parseUnsignedLong(table.group(2), 16) - Long.parseUnsignedLong(table.group(1), 16) + 1;
        long bytes = run.number("MaxHeapSize") / cards;
        return Observation.of(bytes == 512 * 1024, "The table has %,d cards: one for each %,d bytes.", cards, bytes);
    }

    private static Observation fragmentation(Bench bench) {
        Run run = bench.logged("");
        List<GcEvent> pauses = run.pauses();
        long free = run.number("old MB free");
        boolean compacted = pauses.stream()
                .dropWhile(pause -> !pause.cause().equals("System.gc()"))
                .anyMatch(pause ->
                        pause.kind() == GcEvent.Kind.FULL && pause.cause().startsWith("Allocation"));
        return Observation.of(
                compacted && free > 16,
                "With %d MB of old free, %s full collection ran.",
                free,
                compacted ? "a" : "no");
    }
}
