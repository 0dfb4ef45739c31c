package dev.tenure.cli.learn;

import dev.tenure.analysis.Units;
import dev.tenure.cli.CommandFailure;
import dev.tenure.cli.DurationConverter;
import dev.tenure.cli.Installation;
import dev.tenure.cli.Output;
import dev.tenure.cli.Progress;
import dev.tenure.cli.text.Text;
import dev.tenure.inspector.classpath.ClassPathException;
import dev.tenure.inspector.classpath.JavaHome;
import dev.tenure.lab.Lab;
import dev.tenure.lab.Result;
import dev.tenure.lab.bench.Kit;
import dev.tenure.lab.bench.Source;
import dev.tenure.lab.catalogue.Catalogue;
import dev.tenure.lab.catalogue.Experiment;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        description = "Tries the textbook's claims about JVM memory on a real JVM. With no ID, it tries them all.",
        footer = {
            "%nExamples:",
            "  tenure lab --list",
            "  tenure lab dynamic-age",
            "  tenure lab dynamic-age -- -XX:TargetSurvivorRatio=90",
            "  tenure lab --java /opt/jdk8 --java /opt/jdk25"
        })
final class LabCommand implements Callable<Integer> {
    @Parameters(
            paramLabel = "ID",
            description = "Experiments or topics. After --, JVM flags that take the place of the experiment's own.")
    private List<String> words = new ArrayList<>();

    @Option(
            names = "--java",
            paramLabel = "HOME",
            description = "A JDK to try, 8 or later; repeat it for a table. Default: Tenure's own.")
    private List<Path> javas = new ArrayList<>();

    @Option(names = "--list", description = "List the claims, and run nothing.")
    private boolean list;

    @Option(names = "--source", description = "Print an experiment's program, as one file that compiles alone.")
    private boolean source;

    @Option(names = "--brief", description = "Print only the table of verdicts.")
    private boolean brief;

    @Option(names = "--markdown", description = "Print the table of verdicts, with the claims, as Markdown.")
    private boolean markdown;

    @Option(
            names = "--timeout",
            paramLabel = "TIME",
            converter = DurationConverter.class,
            description = "The limit for each JVM that an experiment starts. Default: 60s.")
    private Duration timeout = Duration.ofMinutes(1);

    @Mixin
    private Output output = new Output();

    @Spec
    @SuppressWarnings("NullAway.Init")
    private CommandSpec spec;

    private record Program(String id, String program, String source) {}

    @Override
    public Integer call() {
        List<String> names =
                words.stream().takeWhile(word -> !word.startsWith("-")).toList();
        List<String> flags = words.subList(names.size(), words.size());
        List<Experiment> experiments = names.isEmpty()
                ? Catalogue.all()
                : names.stream().flatMap(name -> find(name).stream()).distinct().toList();
        for (int i = 1; i < flags.size(); i++) {
            // An option such as --add-opens takes the next word. The JVM would take any other for the main class.
            if (!flags.get(i).startsWith("-") && !flags.get(i - 1).matches("--[a-z-]+")) {
                throw misuse("'" + flags.get(i) + "' is not a JVM flag. Put ids before '--', and only flags after it");
            }
        }
        if (source) {
            printSource(experiments);
        } else if (list) {
            output.print(() -> LabJson.listing(experiments), text -> LabTable.listing(experiments, text));
        } else {
            return run(experiments, flags, !brief && (!names.isEmpty() || javas.size() < 2));
        }
        return ExitCode.OK;
    }

    private List<Experiment> find(String name) {
        List<Experiment> found = Catalogue.named(name);
        if (found.isEmpty()) {
            List<String> near = Catalogue.near(name);
            String guess = near.isEmpty() ? "" : " Did you mean " + String.join(" or ", near) + "?";
            throw new CommandFailure(
                    "There is no experiment '" + name + "'." + guess + " List them with 'tenure lab --list'.");
        }
        return found;
    }

    private void printSource(List<Experiment> experiments) {
        if (experiments.stream().map(Experiment::program).distinct().count() != 1) {
            throw misuse("--source prints one program. Name one experiment, as in 'tenure lab dynamic-age --source'");
        }
        Experiment experiment = experiments.get(0);
        String code = Source.of(Installation.demoAppsJar(), experiment.program());
        output.print(
                () -> new Program(experiment.id(), experiment.program(), code),
                text -> code.lines().forEach(text::line));
    }

    private int run(List<Experiment> experiments, List<String> flags, boolean inFull) {
        List<LabJson.Failure> failures = new ArrayList<>();
        List<JavaHome> homes = homes(failures);
        List<Result> results = results(experiments, homes, flags);
        results.forEach(result -> result.errors().forEach(error -> failures.add(LabJson.Failure.of(result, error))));
        if (output.isJson() || results.stream().anyMatch(result -> result.judged() != null)) {
            output.print(() -> LabJson.of(results, failures), text -> {
                if (markdown) {
                    LabTable.markdown(results, homes, text);
                } else {
                    new LabText(text, homes).write(results, inFull);
                }
            });
        }
        // One bad flag or JDK fails every experiment alike.
        failures.stream()
                .collect(Collectors.groupingBy(
                        failure -> List.of(failure.java(), failure.message()), LinkedHashMap::new, Collectors.toList()))
                .values()
                .forEach(alike -> System.err.println(Text.printable("tenure: " + line(alike))));
        return failures.isEmpty() ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    private static String line(List<LabJson.Failure> alike) {
        LabJson.Failure first = alike.get(0);
        String others = alike.size() == 1 ? "" : " and " + Units.count(alike.size() - 1L, "other");
        return first.id() == null
                ? first.message()
                : first.id() + others + " failed on " + first.java() + ": " + first.message();
    }

    private List<JavaHome> homes(List<LabJson.Failure> failures) {
        Set<JavaHome> homes = new LinkedHashSet<>(javas.isEmpty() ? List.of(JavaHome.current()) : List.of());
        for (Path java : javas) {
            try {
                homes.add(JavaHome.at(java));
            } catch (ClassPathException e) {
                failures.add(new LabJson.Failure(null, java.toString(), String.valueOf(e.getMessage())));
            }
        }
        return List.copyOf(homes);
    }

    private List<Result> results(List<Experiment> experiments, List<JavaHome> homes, List<String> flags) {
        Kit kit =
                new Kit(Installation.demoAppsJar(), Installation.agentJar(), Installation.library("tenure-meter.jar"));
        int total = experiments.size() * homes.size();
        AtomicInteger done = new AtomicInteger();
        try (Lab lab = new Lab(kit, flags, timeout);
                Progress progress = new Progress("Running " + Units.count(total, "experiment"))) {
            return lab.run(
                    experiments,
                    homes,
                    result -> progress.update(done.incrementAndGet() + " of " + total + " experiments done"));
        }
    }

    private ParameterException misuse(String message) {
        return new ParameterException(spec.commandLine(), message);
    }
}
