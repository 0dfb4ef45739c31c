package dev.tenure.cli.predict;

import dev.tenure.analysis.Units;
import dev.tenure.analysis.predict.Prediction;
import dev.tenure.analysis.predict.RealRun;
import dev.tenure.analysis.predict.Shift;
import dev.tenure.analysis.predict.WhatIf;
import dev.tenure.cli.text.Table;
import dev.tenure.cli.text.Text;
import dev.tenure.cli.understand.Figure;
import dev.tenure.cli.understand.Words;
import dev.tenure.simulator.PromotionRule;
import dev.tenure.simulator.Totals;
import dev.tenure.simulator.flags.Flag;
import dev.tenure.simulator.flags.Flags;
import dev.tenure.simulator.flags.Settings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The text of {@code whatif}. */
record WhatIfText(
        List<Path> files,
        WhatIf answer,
        Flags given,
        List<String> without,
        @Nullable RealRun real,
        Text text) {
    private static final int MOST_LINES = 6;

    void write() {
        Settings settings = answer.prediction().settings();
        text.paragraph(verdict());
        text.gap()
                .wrapped(
                        "Now:       ", " ".repeat(11), Remarks.heap(answer.now().settings()));
        text.wrapped("Predicted: ", " ".repeat(11), Remarks.heap(settings));
        if (!settings.flags().words().isEmpty()) {
            text.line("Flags:     " + settings.flags());
        }
        text.gap().table(totals());
        shifts();
        text.gap();
        notes().forEach(text::bullet);
        text.next("To search for the best flags", "tune", files, "--goal", "throughput");
    }

    private String verdict() {
        Prediction prediction = answer.prediction();
        Totals then = prediction.predicted();
        Totals now = answer.measured();
        String premise = !without.isEmpty()
                ? "Without the " + Units.bytes(answer.removedBytes()) + " allocated at " + String.join(" and ", without)
                        + ", the program"
                : "With these settings the program";
        if (then.outOfMemory()) {
            return premise + " would " + (prediction.low().outOfMemory() ? "" : "probably ")
                    + "end in an OutOfMemoryError, about " + Units.percent(prediction.reached())
                    + " of the way through the run. The figures go up to there.";
        }
        return premise + " would promote about " + Figure.PROMOTED.of(then) + " (now " + Figure.PROMOTED.of(now)
                + "), have " + Units.count(then.fullCollections(), "full collection") + " (now "
                + Figure.FULL.of(now) + ") and pause for " + Figure.PAUSE.of(then) + " in all (now "
                + Figure.PAUSE.of(now) + ")."
                + (prediction.high().outOfMemory() ? " It is close to an OutOfMemoryError, which may come." : "");
    }

    private Table totals() {
        Prediction prediction = answer.prediction();
        Table table = new Table(
                "", ">Measured now", ">Model now", ">Predicted", ">Range", real == null ? "" : ">Real run", "");
        for (Figure figure : Figure.values()) {
            if (figure.mattersIn(prediction.high(), answer.measured())) {
                Double seen = real == null ? null : realValue(real, figure);
                table.row(
                        figure.title(),
                        figure.of(answer.measured()),
                        figure.of(answer.now().predicted()),
                        figure.of(prediction.predicted()),
                        figure.range(prediction),
                        real == null ? "" : seen == null ? "unknown" : figure.format(seen),
                        seen == null || isWithin(figure, seen) ? "" : "outside the range");
            }
        }
        return table;
    }

    private boolean isWithin(Figure figure, double value) {
        return value >= figure.value(answer.prediction().low())
                && value <= figure.value(answer.prediction().high());
    }

    private static @Nullable Double realValue(RealRun real, Figure figure) {
        Number value = switch (figure) {
            case YOUNG -> Long.valueOf(real.youngCollections());
            case FULL -> Long.valueOf(real.fullCollections());
            case CYCLES -> Long.valueOf(real.concurrentCycles());
            case PROMOTED -> real.promotedBytes();
            case DIRECT -> real.directToOldBytes();
            case PAUSE -> Double.valueOf(real.pauseMillis());
        };
        return value == null ? null : value.doubleValue();
    }

    private void shifts() {
        long total = answer.shifts().stream()
                .mapToLong(shift -> Math.max(shift.nowBytes(), shift.predictedBytes()))
                .sum();
        List<Shift> shifts = answer.shifts().stream()
                .filter(shift -> Math.abs(shift.change()) > total / 100)
                .limit(MOST_LINES)
                .toList();
        if (shifts.isEmpty() || answer.prediction().predicted().outOfMemory()) {
            return;
        }
        text.heading("Why: what each line puts in old, in the model");
        Table table = new Table(">Now", "Mostly by", ">Predicted", "Mostly by", "Line");
        for (Shift shift : shifts) {
            table.row(
                    Units.bytes(shift.nowBytes()),
                    rule(shift.nowRule()),
                    Units.bytes(shift.predictedBytes()),
                    rule(shift.predictedRule()),
                    Words.brief(shift.line()));
        }
        text.table(table);
    }

    private static String rule(@Nullable PromotionRule rule) {
        return rule == null ? "-" : rule.toString();
    }

    private List<String> notes() {
        Settings settings = answer.prediction().settings();
        Flags recorded = answer.now().settings().flags();
        List<String> notes = new ArrayList<>();
        if (!given.isSet(Flag.InitialHeapSize)
                && settings.flags().isSet(Flag.InitialHeapSize)
                && settings.flags().get(Flag.InitialHeapSize) < recorded.get(Flag.InitialHeapSize)) {
            notes.add("The recorded -Xms is above this -Xmx, which the JVM would reject, so it was lowered to match.");
        }
        if (answer.allocatedThen() != answer.allocatedNow()) {
            double change = (double) answer.allocatedThen() / answer.allocatedNow() - 1;
            notes.add(
                    "Headers, references or alignment differ, so objects change their sizes: the program would allocate "
                            + Units.percent(Math.abs(change)) + (change < 0 ? " less, " : " more, ")
                            + Units.bytes(answer.allocatedThen()) + " in place of " + Units.bytes(answer.allocatedNow())
                            + ".");
        }
        notes.addAll(Remarks.of(answer.caveats(), settings));
        int recordedJdk = answer.now().settings().jdk();
        if (settings.jdk() != recordedJdk) {
            notes.add("The objects are those of JDK " + recordedJdk + ". The library of JDK " + settings.jdk()
                    + " may allocate more or less.");
        }
        if (real != null && real.exitCode() != 0) {
            notes.add("The real run ended with " + (real.outOfMemory() ? "an OutOfMemoryError and " : "") + "exit code "
                    + real.exitCode() + ".");
        }
        String version = real == null ? null : real.javaVersion();
        if (version != null && !version.matches("(1\\.)?" + settings.jdk() + "\\b.*")) {
            notes.add("The real run was on JDK " + version + ". Use --jdk to predict for that one.");
        }
        return notes;
    }
}
