package dev.tenure.lab.catalogue;

import dev.tenure.meter.NearNames;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** Finds experiments by id or by topic. */
public final class Catalogue {
    private static final int MOST_SUGGESTED = 4;

    private Catalogue() {}

    public static List<Experiment> all() {
        return Stream.of(Topic.values())
                .flatMap(topic -> topic.experiments().stream())
                .toList();
    }

    /** The one with this id, or those of this topic; none if it is neither. */
    public static List<Experiment> named(String name) {
        return all().stream()
                .filter(experiment -> experiment.id().equals(name)
                        || experiment.topic().toString().equals(name))
                .toList();
    }

    /** The names that a slip of the finger may have meant, or else those that share most with what was typed. */
    public static List<String> near(String typed) {
        List<String> names = Stream.concat(
                        all().stream().map(Experiment::id),
                        Stream.of(Topic.values()).map(Topic::toString))
                .toList();
        List<String> slips = NearNames.of(typed, names);
        List<String> parts = Stream.of(typed.toLowerCase(Locale.ROOT).split("[^a-z0-9]+", -1))
                .filter(part -> part.length() > 1)
                .toList();
        ToLongFunction<String> shared = name ->
                parts.stream().filter(name::contains).mapToLong(String::length).sum();
        return !slips.isEmpty()
                ? slips
                : names.stream()
                        .filter(name -> shared.applyAsLong(name) > 0)
                        .sorted(Comparator.comparingLong(shared).reversed())
                        .limit(MOST_SUGGESTED)
                        .toList();
    }
}
