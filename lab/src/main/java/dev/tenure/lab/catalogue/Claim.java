package dev.tenure.lab.catalogue;

import dev.tenure.lab.bench.Bench;
import dev.tenure.lab.bench.Observation;
import dev.tenure.lab.bench.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writes an {@link Experiment} down, part by part. */
final class Claim {
    static final String SERIAL = "-XX:+UseSerialGC";
    static final String PARALLEL = "-XX:+UseParallelGC";
    static final String G1 = "-XX:+UseG1GC";
    static final String CMS = "-XX:+UseConcMarkSweepGC";
    /** Under Serial: eden 8 MB, survivors 1 MB each, old 10 MB. */
    static final String H20 = " -Xms20m -Xmx20m -Xmn10m";
    /** Under Serial: eden 32 MB, survivors 4 MB each, old 60 MB. */
    static final String H100 = " -Xms100m -Xmx100m -Xmn40m";

    static final String H600 = " -Xms600m -Xmx600m";

    private final String id;
    private final String statement;
    private final List<Experiment.Side> sides = new ArrayList<>();
    private String program = "";
    private Words words = Words.NONE;
    private String prediction = "";
    private String rule = "";
    private @Nullable String condition;
    private @Nullable Function<Bench, Observation> judge;
    private Function<Bench, String> further = bench -> "";

    Claim(String id, String statement) {
        this.id = id;
        this.statement = statement;
    }

    /** The heap is capped at 64 MB unless the words give another size. */
    Claim run(String program, String words) {
        return runInDefaultHeap(program, words.contains("-Xmx") ? words : "-Xmx64m " + words);
    }

    /** For programs that only read sizes. */
    Claim runInDefaultHeap(String program, String words) {
        this.program = program;
        this.words = Words.of(words);
        return this;
    }

    Claim predicts(String prediction) {
        this.prediction = prediction;
        return this;
    }

    Claim judge(Function<Bench, Observation> judge) {
        this.judge = judge;
        return this;
    }

    Claim further(Function<Bench, String> further) {
        this.further = further;
        return this;
    }

    Claim onlyWhen(String condition) {
        this.condition = condition;
        return this;
    }

    /** The same judgement under other words. */
    Claim side(String name, String words) {
        return side(name, words, Objects.requireNonNull(judge));
    }

    Claim side(String name, String words, Function<Bench, Observation> judge) {
        sides.add(new Experiment.Side(name, Words.of(words), judge));
        return this;
    }

    Claim underEachCollector() {
        return side("Serial", SERIAL).side("Parallel", PARALLEL).side("G1", G1);
    }

    /** Line breaks in a text block count as spaces. */
    Claim rule(String rule) {
        this.rule = rule.strip().replace('\n', ' ');
        return this;
    }

    Experiment in(Topic topic) {
        return new Experiment(
                id,
                topic,
                statement,
                program,
                words,
                prediction,
                rule,
                condition,
                Objects.requireNonNull(judge, id),
                further,
                List.copyOf(sides));
    }

    /** Whether a figure is within 5% of what was predicted. */
    static boolean near(double figure, double predicted) {
        return Math.abs(figure - predicted) <= 0.05 * predicted;
    }
}
