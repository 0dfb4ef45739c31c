package dev.tenure.analysis.predict;

import static dev.tenure.simulator.flags.Alignment.MB;

import dev.tenure.simulator.flags.Alignment;
import dev.tenure.simulator.flags.Collector;
import dev.tenure.simulator.flags.Flags;
import dev.tenure.simulator.flags.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;

/**
 * Each collector over a range of sizes around the recorded heap, with its other sizing flags at their defaults.
 *
 * @param heap over the size of a fixed heap
 * @param young over the size of young, in the recorded heap
 */
public record SizeCurves(long heapBytes, Axis heap, Axis young) {
    public static final List<Collector> COLLECTORS = List.of(Collector.SERIAL, Collector.PARALLEL, Collector.G1);

    /** The predictions are by collector, and then by size. */
    public record Axis(List<Long> sizes, List<Prediction> predictions) {
        public List<Prediction> of(Collector collector) {
            int first = COLLECTORS.indexOf(collector) * sizes.size();
            return predictions.subList(first, first + sizes.size());
        }
    }

    public static SizeCurves of(Predictor predictor) {
        Settings recorded = predictor.recorded();
        long heap = recorded.sizes().maxHeap();
        List<Long> heaps = sizes(heap, 8 * MB, 0.5, 0.75, 1, 1.5, 2, 4);
        List<Long> youngs = sizes(heap, 2 * MB, 0.0625, 0.125, 0.25, 0.375, 0.5, 0.75);
        List<Settings> settings = new ArrayList<>();
        for (Collector collector : COLLECTORS) {
            heaps.forEach(size -> settings.add(settings(recorded, collector, size)));
        }
        int overHeap = settings.size();
        for (Collector collector : COLLECTORS) {
            youngs.forEach(size ->
                    settings.add(settings(recorded, collector, heap).with(Flags.of("-Xmn" + Flags.size(size)))));
        }
        List<Prediction> predictions = predictor.predict(settings);
        return new SizeCurves(
                heap,
                new Axis(heaps, predictions.subList(0, overHeap)),
                new Axis(youngs, predictions.subList(overHeap, predictions.size())));
    }

    private static List<Long> sizes(long heap, long least, double... shares) {
        return DoubleStream.of(shares)
                .mapToObj(share -> Math.max(least, Alignment.down((long) (share * heap), 2 * MB)))
                .distinct()
                .toList();
    }

    private static Settings settings(Settings recorded, Collector collector, long heap) {
        Flags sized = Flags.of(collector.flag(), "-Xms" + Flags.size(heap), "-Xmx" + Flags.size(heap));
        return Settings.of(recorded.flags().withoutHeapTuning().replacedBy(sized), recorded.jdk(), recorded.machine());
    }
}
