package dev.tenure.analysis.predict;

import dev.tenure.analysis.AnalysisException;
import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.predict.Ensemble.Member;
import dev.tenure.analysis.run.SampleTable;
import dev.tenure.analysis.trace.Traces;
import dev.tenure.recording.event.Unobserved;
import dev.tenure.simulator.Simulation;
import dev.tenure.simulator.Simulation.Detail;
import dev.tenure.simulator.Totals;
import dev.tenure.simulator.flags.Settings;
import dev.tenure.simulator.model.Simulator;
import dev.tenure.simulator.trace.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Predicts what a recorded program would do, without the agent, under other settings. */
public final class Predictor {
    private static final int FEWEST_SAMPLES = 100;

    /** Some settings, and a change to the program.  */
    record Scenario(Settings settings, UnaryOperator<Trace> change, Detail detail) {}

    private record Outcome(Simulation simulation, long length) {}

    private final RecordedRun run;
    private final Settings recorded;
    private final PauseFit fit;
    private final Margins missed;
    private final double phases;
    private final List<RecordedModel.Figure> disagreements;
    private final Traces traces;
    private final Ensemble ensemble;
    private final Resizer resizer;

    /** Throws an {@link AnalysisException} if the recording cannot bear a prediction. */
    public Predictor(RecordedRun run) {
        whyNot(run).ifPresent(reason -> {
            throw new AnalysisException(reason);
        });
        this.run = run;
        recorded = RecordedSettings.of(run.recording()).orElseThrow();
        Trace asRecorded = new Traces(run, true).draw(0);
        fit = PauseFit.of(run, recorded, asRecorded);
        Totals measured = run.history().totals(0);
        Totals model = simulator(recorded).run(asRecorded).totals();
        missed = Margins.between(measured, model, asRecorded.length());
        disagreements = RecordedModel.disagreements(measured, model, asRecorded.length());
        traces = new Traces(run, false);
        phases = Phases.doubt(run, traces);
        ensemble = new Ensemble(traces);
        resizer = new Resizer(run, traces);
    }

    static Optional<String> whyNot(RecordedRun run) {
        String name = run.recording().name();
        Optional<String> obstacle = run.recording().whyUnobserved(Unobserved.Aspect.SURVIVAL);
        if (obstacle.isPresent()) {
            return Optional.of(
                    name + " has no lifetimes, because " + obstacle.get() + ". Mend that, and record again.");
        }
        if (!run.recording().start().followsSamples()
                || RecordedSettings.of(run.recording()).isEmpty()) {
            return Optional.of(name + " was recorded under " + run.recording().collector()
                    + ", which does not show when objects die. Record under G1, Parallel or Serial.");
        }
        if (!run.hasLifetimes()) {
            return Optional.of(name + " holds no collection, so no lifetime was seen and nothing can be predicted."
                    + " Record for longer, or with a smaller young generation.");
        }
        SampleTable samples = run.recording().samples();
        long observed = IntStream.range(0, samples.count())
                .filter(run.lifetimes()::wasObserved)
                .limit(FEWEST_SAMPLES)
                .count();
        return observed < FEWEST_SAMPLES
                ? Optional.of(name + " has only " + observed + " samples that met a collection, and a prediction needs "
                        + FEWEST_SAMPLES + ". Record for longer.")
                : Optional.empty();
    }

    public RecordedRun run() {
        return run;
    }

    /** The settings of the recorded JVM. */
    public Settings recorded() {
        return recorded;
    }

    /** Predicts the totals for several settings at once, which costs little more than for one. */
    public List<Prediction> predict(List<Settings> settings) {
        return predictAll(settings.stream()
                .map(one -> new Scenario(one, UnaryOperator.identity(), Detail.TOTALS))
                .toList());
    }

    List<Prediction> predictAll(List<Scenario> scenarios) {
        List<List<Outcome>> byMember = ensemble.map(
                ensemble.size(),
                member -> scenarios.stream().map(one -> outcome(member, one)).toList());
        Member shortLived = ensemble.shortLived();
        double mutatorMillis = run.clock().mutatorMillis().max();
        List<Prediction> predictions = new ArrayList<>();
        for (Scenario scenario : scenarios) {
            int index = predictions.size();
            List<Simulation> runs = byMember.stream()
                    .map(outcomes -> outcomes.get(index).simulation())
                    .toList();
            long length = byMember.get(0).get(index).length();
            predictions.add(new Spread(
                            runs,
                            ensemble.draws(),
                            outcome(shortLived, scenario).simulation())
                    .prediction(
                            scenario.settings(),
                            missed.forTarget(scenario.settings(), recorded.collector(), phases),
                            length,
                            mutatorMillis));
        }
        return List.copyOf(predictions);
    }

    private Outcome outcome(Member member, Scenario scenario) {
        Member changed = resized(member.with(scenario.change()), scenario.settings());
        Detail detail = member.central() ? scenario.detail() : Detail.TOTALS;
        return new Outcome(
                changed.run(simulator(scenario.settings()).withDetail(detail)),
                changed.trace().length());
    }

    Member resized(Member member, Settings settings) {
        return member.with(trace -> resizer.apply(trace, settings));
    }

    /** The bytes that the program would allocate. They depend on headers, references and alignment. */
    public long allocatedBytes(Settings settings) {
        return resizer.changes(settings)
                ? resizer.apply(traces.draw(0), settings).length()
                : run.clock().length();
    }

    public Simulator simulator(Settings settings) {
        return Simulator.of(settings).withCosts(fit.costs(settings)).withDetail(Detail.TOTALS);
    }

    List<RecordedModel.Figure> disagreements() {
        return disagreements;
    }

    Traces traces() {
        return traces;
    }

    Ensemble ensemble() {
        return ensemble;
    }
}
