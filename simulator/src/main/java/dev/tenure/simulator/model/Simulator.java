package dev.tenure.simulator.model;

import dev.tenure.simulator.PauseCosts;
import dev.tenure.simulator.Simulation;
import dev.tenure.simulator.Simulation.Detail;
import dev.tenure.simulator.flags.Settings;
import dev.tenure.simulator.trace.Trace;

/** Replays traces under some settings. The same trace and seed give the same result. Immutable. */
public record Simulator(
        Settings settings, PauseCosts costs, Detail detail, long seed, double nepotism, double pauseLimitMillis) {
    public static Simulator of(Settings settings) {
        return new Simulator(settings, PauseCosts.typical(settings), Detail.SITES, 0, 1, Double.MAX_VALUE);
    }

    public Simulator withSettings(Settings settings) {
        return new Simulator(settings, costs, detail, seed, nepotism, pauseLimitMillis);
    }

    public Simulator withCosts(PauseCosts costs) {
        return new Simulator(settings, costs, detail, seed, nepotism, pauseLimitMillis);
    }

    public Simulator withDetail(Detail detail) {
        return new Simulator(settings, costs, detail, seed, nepotism, pauseLimitMillis);
    }

    /** The seed decides what a trace cannot tell, such as which survivors are copied first. */
    public Simulator withSeed(long seed) {
        return new Simulator(settings, costs, detail, seed, nepotism, pauseLimitMillis);
    }

    /** For a program whose promoted objects hold so many times the usual share of the survivors. */
    public Simulator withNepotism(double nepotism) {
        return new Simulator(settings, costs, detail, seed, nepotism, pauseLimitMillis);
    }

    /** Gives up once the pauses add up to more than this, which saves a search from replaying hopeless heaps. */
    public Simulator stoppingAt(double pauseLimitMillis) {
        return new Simulator(settings, costs, detail, seed, nepotism, pauseLimitMillis);
    }

    /** Runs the model of the collector that the settings choose. */
    public Simulation run(Trace trace) {
        return Replay.ofCollector(trace, options());
    }

    /** Runs the textbook's account of a heap of the same maximum size, whatever the collector and the other flags. */
    public Simulation runTextbook(Trace trace) {
        return Replay.ofTextbook(trace, options());
    }

    private ModelOptions options() {
        return new ModelOptions(settings, costs, detail, seed, nepotism, pauseLimitMillis);
    }
}
