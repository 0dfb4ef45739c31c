package dev.tenure.analysis.predict;

import static dev.tenure.simulator.flags.Alignment.MB;

import dev.tenure.simulator.flags.Collector;
import dev.tenure.simulator.flags.Flags;
import java.util.ArrayList;
import java.util.List;

/**
 * A way to divide a heap of any size.
 *
 * @param youngShare 0 leaves it to the collector
 */
record Shape(Collector collector, double youngShare, List<String> further) {
    private static final double[] YOUNG_SHARES = {0, 0.2, 0.5, 0.65, 0.8};
    private static final double[] SMALL_YOUNG_SHARES = {0.02, 0.05, 0.1};
    private static final int[] PAUSE_GOALS = {100, 50, 20, 10, 5};

    /** The shapes worth trying, the plainest first. */
    static List<Shape> all(Collector collector, Goal goal) {
        List<Shape> shapes = new ArrayList<>();
        for (List<String> further : survivorChoices(collector)) {
            for (double share : YOUNG_SHARES) {
                shapes.add(new Shape(collector, share, further));
            }
            for (double share : goal == Goal.PAUSE ? SMALL_YOUNG_SHARES : new double[0]) {
                shapes.add(new Shape(collector, share, further));
            }
        }
        for (int millis : goal == Goal.PAUSE && collector == Collector.G1 ? PAUSE_GOALS : new int[0]) {
            shapes.add(new Shape(collector, 0, List.of("-XX:MaxGCPauseMillis=" + millis)));
        }
        return shapes;
    }

    /** As the collector has it; larger survivors, for objects that die there; early promotion, for those that do not. */
    private static List<List<String>> survivorChoices(Collector collector) {
        List<List<String>> choices = new ArrayList<>(List.of(List.of()));
        for (String flags : List.of(
                "-XX:MaxTenuringThreshold=1",
                "-XX:SurvivorRatio=4",
                "-XX:SurvivorRatio=2",
                "-XX:SurvivorRatio=20",
                "-XX:SurvivorRatio=20 -XX:MaxTenuringThreshold=1")) {
            boolean adapts = collector == Collector.PARALLEL && flags.contains("SurvivorRatio");
            choices.add(List.of(((adapts ? "-XX:-UseAdaptiveSizePolicy " : "") + flags).split(" ", -1)));
        }
        return choices;
    }

    /** The flags that it takes beside the collector and the heap's size. */
    int flagCount() {
        return further.size() + (youngShare > 0 ? 1 : 0);
    }

    Flags at(long heapBytes) {
        List<String> words = new ArrayList<>(
                List.of(collector.flag(), "-Xms" + Flags.size(heapBytes), "-Xmx" + Flags.size(heapBytes)));
        if (youngShare > 0) {
            words.add("-Xmn" + Flags.size(Math.max(2, Math.round(youngShare * heapBytes / MB)) * MB));
        }
        words.addAll(further);
        return Flags.parse(words);
    }
}
