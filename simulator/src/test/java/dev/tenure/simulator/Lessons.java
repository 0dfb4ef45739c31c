package dev.tenure.simulator;

import dev.tenure.simulator.Simulation.Detail;
import dev.tenure.simulator.flags.Flags;
import dev.tenure.simulator.flags.Machine;
import dev.tenure.simulator.flags.Settings;
import dev.tenure.simulator.model.Simulator;
import dev.tenure.simulator.trace.TraceBuilder;
import java.util.List;

/** Shorthand for tests with traces that are small enough to work by hand. */
final class Lessons {
    static final long KB = 1024;
    static final long MB = 1024 * KB;
    static final Machine MACHINE = new Machine(8192 * MB, 2);

    private Lessons() {}

    static Simulator simulator(String flags, int jdk) {
        return Simulator.of(Settings.of(Flags.of(flags.split(" ")), jdk, MACHINE))
                .withDetail(Detail.COLLECTIONS);
    }

    static Simulation run(String flags, TraceBuilder trace) {
        return run(flags, 17, trace);
    }

    static Simulation run(String flags, int jdk, TraceBuilder trace) {
        return simulator(flags, jdk).run(trace.build());
    }

    static List<SimulatedCollection.Kind> kinds(Simulation simulation) {
        return simulation.collections().stream().map(SimulatedCollection::kind).toList();
    }

    static List<Rule> rules(Simulation simulation) {
        return simulation.collections().stream()
                .flatMap(collection -> collection.rules().stream())
                .toList();
    }

    static SimulatedCollection last(Simulation simulation) {
        return simulation.collections().get(simulation.collections().size() - 1);
    }
}
