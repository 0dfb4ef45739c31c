package dev.tenure.lab;

import dev.tenure.inspector.classpath.JavaHome;
import dev.tenure.lab.bench.Bench;
import dev.tenure.lab.bench.Forks;
import dev.tenure.lab.bench.Kit;
import dev.tenure.lab.bench.NotApplicable;
import dev.tenure.lab.bench.Observation;
import dev.tenure.lab.bench.Verdict;
import dev.tenure.lab.bench.Words;
import dev.tenure.lab.catalogue.Experiment;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs experiments, a few at a time. A verdict comes only from what the forked JVMs print and log. */
public final class Lab implements AutoCloseable {
    /** With more, the experiments together would take gigabytes. */
    private static final int MOST_AT_ONCE = 4;

    private final Kit kit;
    private final List<String> learnerFlags;
    private final Forks forks;

    /**
     * Opens a lab.
     *
     * @param learnerFlags JVM flags that take the place of an experiment's own
     * @param limit for each process
     */
    public Lab(Kit kit, List<String> learnerFlags, Duration limit) {
        this.kit = kit;
        this.learnerFlags = List.copyOf(learnerFlags);
        this.forks = new Forks(limit);
    }

    /** Returns the results by experiment, and within that by JDK. The listener hears of each as it ends. */
    public List<Result> run(List<Experiment> experiments, List<JavaHome> homes, Consumer<Result> listener) {
        ExecutorService pool = Executors.newFixedThreadPool(
                Math.min(MOST_AT_ONCE, Runtime.getRuntime().availableProcessors()));
        try {
            List<CompletableFuture<Result>> results = new ArrayList<>();
            for (Experiment experiment : experiments) {
                for (JavaHome home : homes) {
                    results.add(CompletableFuture.supplyAsync(() -> run(experiment, home), pool)
                            .whenComplete((result, error) -> listener.accept(result)));
                }
            }
            return results.stream().map(CompletableFuture::join).toList();
        } finally {
            pool.shutdownNow();
        }
    }

    private Result run(Experiment experiment, JavaHome home) {
        List<String> errors = new ArrayList<>();
        Trial judged = attempt(experiment, home, new Experiment.Side("", Words.NONE, experiment.judge()), errors);
        List<Trial> sides = judged == null || judged.verdict() == Verdict.NOT_APPLICABLE
                ? List.of()
                : experiment.sides().stream()
                        .map(side -> attempt(experiment, home, side, errors))
                        .filter(Objects::nonNull)
                        .toList();
        return new Result(experiment, home, judged, sides, List.copyOf(errors));
    }

    private @Nullable Trial attempt(Experiment experiment, JavaHome home, Experiment.Side side, List<String> errors) {
        Words setting =
                experiment.words().under(new Words(learnerFlags, List.of())).under(side.words());
        Bench bench = new Bench(forks, kit, home, experiment.program(), setting, learnerFlags);
        Observation observation;
        try {
            observation = side.judge().apply(bench);
            if (side.name().isEmpty()) {
                String more = further(experiment, bench, errors);
                observation = new Observation(observation.verdict(), (observation.words() + " " + more).strip());
            }
        } catch (NotApplicable e) {
            observation = new Observation(Verdict.NOT_APPLICABLE, String.valueOf(e.getMessage()));
        } catch (RuntimeException e) {
            errors.add((side.name().isEmpty() ? "" : side.name() + ": ") + sentence(e));
            return null;
        }
        return new Trial(side.name(), observation.verdict(), observation.words(), bench.commands(), bench.exhibits());
    }

    /** What goes beyond the first claim can neither give a verdict nor take it away. */
    private static String further(Experiment experiment, Bench bench, List<String> errors) {
        try {
            return experiment.further().apply(bench);
        } catch (NotApplicable e) {
            return "";
        } catch (RuntimeException e) {
            errors.add("a further run: " + sentence(e));
            return "";
        }
    }

    private static String sentence(RuntimeException error) {
        boolean forUser = error.getClass().getName().startsWith("dev.tenure.");
        return forUser ? String.valueOf(error.getMessage()) : "unexpected " + error + ". Try other flags.";
    }

    @Override
    public void close() {
        forks.close();
    }
}
