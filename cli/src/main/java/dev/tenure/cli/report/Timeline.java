package dev.tenure.cli.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Collects the lines that {@code timeline.js} draws. Points must come in order of time. */
final class Timeline {
    /** @param timed whether x is in milliseconds, and not a count of events */
    record View(boolean timed, List<Line> spaces, List<Line> pauses, List<Line> metaspace) {}

    /** @param tone a colour of {@code page.css} */
    record Line(String label, String tone, boolean model, List<Double> x, List<Number> y) {
        Line add(double at, Number value) {
            // A chart needs each x once.
            double micros = Math.rint(at * 1_000);
            double last = x.isEmpty() ? -1 : Math.rint(x.get(x.size() - 1) * 1_000);
            x.add(Math.max(micros, last + 1) / 1_000);
            y.add(value);
            return this;
        }
    }

    private final Map<String, Line> spaces = new LinkedHashMap<>();
    private final Map<String, Line> pauses = new LinkedHashMap<>();
    private final Map<String, Line> metaspace = new LinkedHashMap<>();

    Line space(String label, String tone) {
        return line(spaces, label, tone, false);
    }

    Line modelSpace(String label, String tone) {
        return line(spaces, label + ", model", tone, true);
    }

    Line metaspace() {
        return line(metaspace, "Metaspace", "metaspace", false);
    }

    void pause(double at, double millis, boolean full) {
        line(pauses, full ? "Full" : "Young and other", full ? "full" : "old", false)
                .add(at, micros(millis));
    }

    void modelPause(double at, double millis) {
        line(pauses, "Model", "model", true).add(at, micros(millis));
    }

    private static double micros(double millis) {
        return Math.rint(millis * 1_000) / 1_000;
    }

    private static Line line(Map<String, Line> chart, String label, String tone, boolean model) {
        return chart.computeIfAbsent(label, key -> new Line(label, tone, model, new ArrayList<>(), new ArrayList<>()));
    }

    View view(boolean timed) {
        return new View(
                timed, List.copyOf(spaces.values()), List.copyOf(pauses.values()), List.copyOf(metaspace.values()));
    }
}
