package dev.tenure.analysis.predict;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.trace.Traces;
import dev.tenure.recording.event.Collection;
import dev.tenure.simulator.SimulatedCollection;
import dev.tenure.simulator.Simulation;
import dev.tenure.simulator.Simulation.Detail;
import dev.tenure.simulator.Totals;
import dev.tenure.simulator.flags.Settings;
import dev.tenure.simulator.model.Simulator;
import dev.tenure.simulator.trace.Trace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * The recorded run itself, replayed through the model of its collector and through the textbook's.
 *
 * @param disagreements the measured figures that the model misses by much more than it usually does
 * @param collections those of one replay, in order
 */
public record RecordedModel(
        Totals model, Totals textbook, List<Figure> disagreements, List<SimulatedCollection> collections) {

    public enum Figure {
        YOUNG_COLLECTIONS("young collections"),
        FULL_COLLECTIONS("full collections"),
        PROMOTED_BYTES("promoted bytes");

        private final String words;

        Figure(String words) {
            this.words = words;
        }

        @Override
        public String toString() {
            return words;
        }
    }

    private record Replays(Simulation model, Simulation textbook) {}

    /** Empty if the collector has no model, or the recording has too little in it to replay. */
    public static Optional<RecordedModel> of(RecordedRun run) {
        return Predictor.whyNot(run).isPresent()
                ? Optional.empty()
                : RecordedSettings.of(run.recording()).map(settings -> of(run, settings));
    }

    private static RecordedModel of(RecordedRun run, Settings settings) {
        Ensemble ensemble = new Ensemble(new Traces(run, true));
        Trace first = ensemble.member(0).trace();
        Simulator simulator = Simulator.of(settings)
                .withCosts(PauseFit.of(run, settings, first).costs(settings))
                .withDetail(Detail.TOTALS);
        List<Replays> replays = ensemble.map(
                ensemble.draws(), member -> new Replays(member.run(simulator), simulator.runTextbook(member.trace())));
        Totals model = middle(replays.stream().map(Replays::model).toList(), settings);
        return new RecordedModel(
                model,
                middle(replays.stream().map(Replays::textbook).toList(), settings),
                disagreements(run.history().totals(0), model, first.length()),
                simulator.withDetail(Detail.COLLECTIONS).run(first).collections());
    }

    /** The model's collection of the same sort, full or not, that lies nearest to a recorded one. */
    public Optional<SimulatedCollection> nearest(RecordedRun run, int number) {
        long clock = run.clock().withAgent(run.clock().at(number));
        boolean full = run.history().is(number, Collection.Kind.FULL);
        return collections.stream()
                .filter(pause -> pause.kind() != SimulatedCollection.Kind.CONCURRENT)
                .filter(pause -> (pause.kind() == SimulatedCollection.Kind.FULL) == full)
                .min(Comparator.comparingLong(pause -> Math.abs(pause.clock() - clock)));
    }

    private static Totals middle(List<Simulation> runs, Settings settings) {
        return new Spread(runs, runs.size(), runs.get(0))
                .prediction(settings, Margins.NONE, 1, 1)
                .predicted();
    }

    static List<Figure> disagreements(Totals measured, Totals model, long allocated) {
        List<Figure> figures = new ArrayList<>();
        if (differ(measured.youngCollections(), model.youngCollections(), 0.2, 2)) {
            figures.add(Figure.YOUNG_COLLECTIONS);
        }
        if (differ(measured.fullCollections(), model.fullCollections(), 0.3, 1)) {
            figures.add(Figure.FULL_COLLECTIONS);
        }
        if (differ(measured.promotedBytes(), model.promotedBytes(), 0.3, allocated / 150)) {
            figures.add(Figure.PROMOTED_BYTES);
        }
        return List.copyOf(figures);
    }

    private static boolean differ(long measured, long model, double share, long slack) {
        return Math.abs(model - measured) > Math.max((double) slack, share * measured);
    }
}
