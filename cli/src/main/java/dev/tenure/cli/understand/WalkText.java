package dev.tenure.cli.understand;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.Units;
import dev.tenure.analysis.explain.CollectionWalk;
import dev.tenure.analysis.history.GarbageCollector;
import dev.tenure.cli.text.Table;
import dev.tenure.cli.text.Text;
import dev.tenure.recording.event.Collection;
import dev.tenure.simulator.Promotion;
import dev.tenure.simulator.SimulatedCollection;
import dev.tenure.simulator.Spaces;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The text of {@code explain --gc}. */
record WalkText(
        List<Path> files,
        RecordedRun run,
        CollectionWalk walk,
        @Nullable SimulatedCollection modelled,
        Text text) {
    private static final int BAR = 40;

    void write(int top) {
        Collection collection = walk.collection();
        text.paragraph("Collection " + collection.number() + " of " + walk.count() + " was a "
                + collection.kind().name().toLowerCase(Locale.ROOT)
                + " collection, " + Units.millis((double) collection.startMillis()) + " after the JVM started, because "
                + trigger() + ". It paused for "
                + Units.millis(collection.micros() / 1e3) + outcome() + ".");
        if (walk.before() != null && walk.after() != null) {
            spaces(walk.before(), walk.after());
        }
        if (collection.kind() != Collection.Kind.FULL) {
            ages();
        }
        if (!walk.movers().isEmpty()) {
            movers(Math.max(1, top));
        }
        why();
        if (modelled != null) {
            model(modelled);
        }
        if (collection.number() < walk.count()) {
            text.next("To see the next", "explain", files, "--gc", Integer.toString(collection.number() + 1));
        }
    }

    /** The rules that the measurements show, each once. */
    private void why() {
        Map<String, String> rules = new LinkedHashMap<>();
        walk.rules().forEach(rule -> rules.put(rule.toString(), rule.sentence()));
        walk.movers()
                .forEach(mover ->
                        rules.putIfAbsent(mover.rule().toString(), mover.rule().sentence()));
        if (!rules.isEmpty()) {
            text.heading("Why");
            rules.forEach((name, sentence) -> text.bullet(name + ": " + sentence));
        }
    }

    private void model(SimulatedCollection pause) {
        text.heading("In the model");
        long moved = pause.promotions().stream().mapToLong(Promotion::bytes).sum();
        text.wrapped(
                "",
                "",
                "The nearest is a " + pause.kind() + " collection, because " + pause.trigger() + ". It finds "
                        + Units.bytes(pause.before().edenUsed()) + " in eden, leaves "
                        + Units.bytes(pause.after().survivorUsed()) + " in survivor space and moves "
                        + Units.bytes(moved) + " to old.");
        pause.rules().forEach(rule -> text.bullet(rule + ": " + rule.sentence()));
    }

    private String trigger() {
        String cause = walk.collection().cause();
        boolean full = walk.collection().kind() == Collection.Kind.FULL;
        String reason = switch (cause) {
            case "Allocation Failure", "G1 Evacuation Pause", "G1 Compaction Pause", "Ergonomics" ->
                full ? "old had, or would soon have, no room" : "eden had no room for an allocation";
            case "G1 Humongous Allocation" -> "a humongous object was to be allocated";
            case "G1 Preventive Collection" -> "free regions were running short";
            case "Metadata GC Threshold", "Metadata GC Clear Soft References" -> "metaspace passed its threshold";
            case "System.gc()" -> walk.census() ? "the agent took a census" : "the program called System.gc()";
            case Collection.PERIODIC -> walk.census() ? "the agent took a census" : "G1PeriodicGCInterval had passed";
            case Collection.UNKNOWN_CAUSE -> "of something that the recording does not show";
            case "GCLocker Initiated GC" -> "native code had held one up";
            default -> "it was asked for";
        };
        return reason + " (cause: " + cause + ")";
    }

    private String outcome() {
        if (walk.collection().kind() == Collection.Kind.YOUNG && walk.before() != null) {
            return " and promoted " + (walk.promotedBytes() == 0 ? "nothing" : Units.bytes(walk.promotedBytes()));
        }
        return walk.before() == null || walk.after() == null
                ? ""
                : " and freed "
                        + Units.bytes(walk.before().used() - walk.after().used());
    }

    private void spaces(Spaces before, Spaces after) {
        text.heading("Spaces (measured)");
        text.table(new Table("", ">Before", ">of", ">After", ">of")
                .row(cells("Eden", before.edenUsed(), before.edenCapacity(), after.edenUsed(), after.edenCapacity()))
                .row(cells(
                        "Survivor",
                        before.survivorUsed(),
                        before.survivorCapacity(),
                        after.survivorUsed(),
                        after.survivorCapacity()))
                .row(cells("Old", before.oldUsed(), before.oldCapacity(), after.oldUsed(), after.oldCapacity())));
        if (walk.humongousFreedBytes() > 0) {
            text.line("Old includes humongous regions, of which " + Units.bytes(walk.humongousFreedBytes())
                    + " were freed.");
        }
    }

    private static Object[] cells(String name, long... bytes) {
        return Stream.concat(Stream.of(name), Arrays.stream(bytes).mapToObj(Units::bytes))
                .toArray();
    }

    private void ages() {
        text.heading("Ages (measured)");
        text.wrapped(
                "",
                "",
                walk.threshold() < 0
                        ? "The tenuring threshold of this collection is unknown; its maximum is " + walk.maxThreshold()
                                + "."
                        : "The tenuring threshold was " + walk.threshold() + " (maximum " + walk.maxThreshold()
                                + "): objects that had survived " + Units.count(walk.threshold(), "collection")
                                + " were promoted.");
        long[] ages = walk.collection().ageTable();
        long most = Arrays.stream(ages).max().orElse(0);
        if (most <= 0) {
            text.line(
                    run.recording().collector() == GarbageCollector.PARALLEL
                            ? "Parallel keeps no table of ages."
                            : "No table of ages is known.");
            return;
        }
        Table table = new Table(">Age", ">In survivor after", "");
        for (int age = 1; age <= ages.length; age++) {
            table.row(age, Units.bytes(ages[age - 1]), "#".repeat((int)
                            Math.round((double) BAR * Math.max(0, ages[age - 1]) / most)));
        }
        text.table(table);
    }

    private void movers(int top) {
        text.heading("Moved to old (estimated from " + Units.count(walk.moved().samples(), "sample")
                + "; +/- is the 95% range)");
        Table table = new Table(">Bytes", ">+/-", ">Age", "Rule", "Line");
        List<CollectionWalk.Mover> movers = walk.movers();
        for (CollectionWalk.Mover mover : movers.subList(0, Math.min(top, movers.size()))) {
            table.row(
                    Units.bytes(mover.bytes().bytes()),
                    Words.margin(mover.bytes()),
                    mover.age(),
                    mover.rule(),
                    Words.brief(mover.caller()));
        }
        if (movers.size() > top) {
            table.row(
                    Units.bytes(movers.stream()
                            .skip(top)
                            .mapToLong(mover -> mover.bytes().bytes())
                            .sum()),
                    "",
                    "",
                    "",
                    (movers.size() - top) + " more");
        }
        text.table(table);
    }
}
