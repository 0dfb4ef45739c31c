package dev.tenure.lab.catalogue;

import dev.tenure.lab.bench.Bench;
import dev.tenure.lab.bench.Observation;
import dev.tenure.lab.bench.Words;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A claim of the textbook's, and the way to try it.
 *
 * @param program a class in {@code dev.tenure.demo.lab}
 * @param prediction what the program will show if the claim is true
 * @param condition to follow "only when"; null if the claim has none
 * @param further tries what the claim says beyond its first statement, and returns sentences
 */
public record Experiment(
        String id,
        Topic topic,
        String claim,
        String program,
        Words words,
        String prediction,
        String rule,
        @Nullable String condition,
        Function<Bench, Observation> judge,
        Function<Bench, String> further,
        List<Side> sides) {
    /** A setting on one side of the condition. */
    public record Side(String name, Words words, Function<Bench, Observation> judge) {}
}
