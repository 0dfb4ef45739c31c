package dev.tenure.cli.history;

import static dev.tenure.analysis.Units.bytes;
import static dev.tenure.analysis.Units.count;
import static dev.tenure.analysis.Units.millis;
import static dev.tenure.analysis.Units.percent;

import dev.tenure.analysis.history.GarbageCollector;
import dev.tenure.analysis.history.GcEvent;
import dev.tenure.analysis.history.Pauses;
import dev.tenure.analysis.history.Source;
import dev.tenure.analysis.summary.GcSummary;
import dev.tenure.analysis.summary.GcSummary.Group;
import dev.tenure.analysis.summary.GcSummary.RuleShare;
import dev.tenure.cli.text.Text;
import dev.tenure.simulator.PromotionRule;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** What the terminal and the report both say about a GC log or a JFR file. */
public record HistoryWords(GcSummary log) {

    public static final String RECORD = "tenure record -o app.tenure -- java -jar app.jar";

    /** Of a line's end, as its beginning may be a container runtime's prefix. */
    private static final int QUOTED = 40;

    /** The answer, the most important sentence first. */
    public List<String> verdict() {
        List<String> sentences = new ArrayList<>(ProblemsText.lead(log.diagnosis()));
        sentences.add(pauses());
        sentences.addAll(doubts(log));
        if (!log.byRule().isEmpty() && log.diagnosis().lead() == null) {
            sentences.add(promotion(log.byRule().get(0)));
        }
        log.byCause().stream()
                .filter(group -> group.kind() == GcEvent.Kind.FULL)
                .findFirst()
                .ifPresent(group -> sentences.add(fullCollections(group)));
        return sentences;
    }

    /** To be followed by {@link #RECORD}. */
    public String onlyARecording() {
        return (log.source() == Source.JFR
                        ? "JFR cannot tell which lines' objects are promoted"
                        : "A log cannot tell which lines allocate the objects")
                + ", how long they live, or what other flags would do. A recording can";
    }

    /** What makes the figures wrong. */
    public static List<String> doubts(GcSummary log) {
        List<String> doubts = new ArrayList<>();
        if (log.extent().brokenLines() > 0) {
            doubts.add("Some pauses are left out, as the log has "
                    + count(log.extent().brokenLines(), "broken line")
                    + ": if it was wrapped at a fixed width, copy it again as a file.");
        }
        if (log.extent().stepsBack() > 0) {
            doubts.add("The log goes back " + count(log.extent().stepsBack(), "time")
                    + " without a restart, so it may mix JVMs or be out of order, and its rates may be wrong.");
        }
        if (log.extent().lostEnd()) {
            doubts.add("The file was cut short, or its JVM was still writing it, so its end is left out.");
        }
        return doubts;
    }

    private String pauses() {
        String collector = Objects.requireNonNullElse(log.jvm().collectorNames(), "The collector");
        Pauses pauses = log.pauses();
        if (log.jvm().collector() == GarbageCollector.EPSILON) {
            return "Epsilon never collects: the JVM ends when its heap is full.";
        }
        if (pauses == null) {
            return collector + " ran " + count(log.concurrentCycles(), "cycle") + ". This log leaves out their pauses.";
        }
        if (pauses.count() == 0) {
            return "The " + log.source() + " holds no collection: " + collector
                    + (log.source() == Source.JFR ? " did not run in that time." : " had not run yet.");
        }
        Double throughput = log.throughput();
        Double span = log.spanMillis();
        String share = throughput == null || span == null ? "" : ", " + percent(1 - throughput) + " of " + millis(span);
        return collector + " paused the application for " + millis(pauses.totalMillis()) + share
                + ". The longest pause took " + millis(pauses.max()) + ".";
    }

    private String promotion(RuleShare main) {
        long promoted = Objects.requireNonNullElse(log.promotedBytes(), main.promotedBytes());
        String total = "Young collections promoted " + bytes(promoted);
        if (main.rule() == null) {
            return total + ", mostly by a rule that this " + log.source() + " does not show.";
        }
        long overflow = promotedBy(PromotionRule.SURVIVOR_OVERFLOW);
        long lowered = promotedBy(PromotionRule.DYNAMIC_THRESHOLD);
        if (overflow + lowered < promotedBy(PromotionRule.AGE_THRESHOLD)) {
            return total + ", " + percent((double) main.promotedBytes() / promoted)
                    + " of it at the maximum age, as is normal for objects that live long.";
        }
        // Where both applied, the sizes tell their sum far better than their shares.
        String why = overflow < lowered / 10
                ? "under a lowered tenuring threshold"
                : lowered < overflow / 10
                        ? "because survivor space overflowed"
                        : "because survivor space overflowed or the tenuring threshold was lowered";
        return total + ", " + percent((double) (overflow + lowered) / promoted) + " of it before the maximum age, "
                + why + ".";
    }

    private long promotedBy(PromotionRule rule) {
        return log.byRule().stream()
                .filter(share -> share.rule() == rule)
                .mapToLong(RuleShare::promotedBytes)
                .sum();
    }

    private String fullCollections(Group costliest) {
        String share = costliest.count() == log.fullCollections() ? "" : count(costliest.count()) + " of them ";
        return count(log.fullCollections(), "full collection") + " ran"
                + (costliest.cause().isEmpty() ? "." : ", " + share + "with the cause " + costliest.cause() + ".");
    }

    /** The JVM and the extent of the log. */
    public List<String> facts() {
        List<String> facts = new ArrayList<>();
        GcSummary.Jvm jvm = log.jvm();
        if (jvm.version() != null) {
            facts.add("JDK " + jvm.version());
        }
        if (jvm.maxHeapBytes() != null) {
            facts.add(bytes(jvm.maxHeapBytes()) + " heap");
        }
        if (log.extent().runs() > 1) {
            facts.add(log.extent().runs() + " runs of the JVM, added up");
        }
        return facts;
    }

    /** What the log leaves out, and the flag that would give it; or null. */
    public @Nullable String gap() {
        if (log.fullerLogging() == null) {
            return null;
        }
        String missing = log.pauses() == null
                ? "pauses"
                : log.spanMillis() == null
                        ? "time stamps"
                        : log.promotedBytes() == null ? "sizes of the generations" : "tenuring thresholds";
        return "This log has no " + missing + ". These flags log all that Tenure can use";
    }

    /** Warns of lines that could not be used. */
    public void warn() {
        doubts(log).forEach(doubt -> System.err.println("tenure: warning: " + doubt));
        GcSummary.Unknown unknown = log.extent().unknown();
        if (unknown.lines() > 0) {
            String first = unknown.first();
            System.err.println(Text.printable("tenure: warning: passed over " + count(unknown.lines(), "unknown line")
                    + ", such as \""
                    + (first.length() > QUOTED ? "..." + first.substring(first.length() - QUOTED) : first) + "\"."));
        }
    }

    /** Quoted, so that a shell leaves the star alone. */
    public String fullerLogging() {
        return Text.command(
                List.of(Objects.requireNonNullElse(log.fullerLogging(), "").split(" ", -1)));
    }

    public static String name(Group group) {
        return group.name() + (group.kind().isPause() ? "" : " (no pause)");
    }

    /** The older ZGC does not log how long a cycle took. */
    public static String duration(double millis) {
        return millis == 0 ? "" : millis(millis);
    }

    public static String title(GcEvent event) {
        return "GC " + event.number() + ": " + event.name()
                + (event.cause().isEmpty() ? "" : ", " + event.cause())
                + (event.failure() == GcEvent.Failure.NONE ? "" : ", " + event.failure())
                + (event.millis() == 0 ? "" : ", " + millis(event.millis()))
                + (Double.isNaN(event.atMillis()) ? "" : ", at " + millis(event.atMillis()));
    }

    /** The threshold and the table of ages, which starts at age 1. */
    public static String ages(int threshold, long[] bytesByAge) {
        StringJoiner ages = new StringJoiner(", ", "Survivors afterwards: ", ".").setEmptyValue("");
        for (int i = 0; i < bytesByAge.length; i++) {
            if (bytesByAge[i] > 0) {
                ages.add(bytes(bytesByAge[i]) + " of age " + (i + 1));
            }
        }
        return ((threshold < 0 ? "" : "The tenuring threshold was " + threshold + ". ") + ages).strip();
    }

    public static String rule(@Nullable PromotionRule rule) {
        return rule == null ? "not shown" : rule.toString();
    }

    /** With enough digits to tell 99.9% from 100%. */
    public static String throughput(double share) {
        return String.format(Locale.ROOT, "%.2f%%", Math.floor(share * 10_000 + 1e-6) / 100);
    }
}
