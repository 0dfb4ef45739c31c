package dev.tenure.simulator.model;

import dev.tenure.simulator.PauseCosts;
import dev.tenure.simulator.Simulation.Detail;
import dev.tenure.simulator.flags.Settings;

/** All that a collector model is given beside its trace. */
record ModelOptions(
        Settings settings, PauseCosts costs, Detail detail, long seed, double nepotism, double pauseLimitMillis) {
    ModelOptions withSettings(Settings settings) {
        return new ModelOptions(settings, costs, detail, seed, nepotism, pauseLimitMillis);
    }
}
