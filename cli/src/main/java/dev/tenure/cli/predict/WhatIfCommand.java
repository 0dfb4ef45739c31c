package dev.tenure.cli.predict;

import dev.tenure.analysis.predict.Prediction;
import dev.tenure.analysis.predict.Predictor;
import dev.tenure.analysis.predict.RealRun;
import dev.tenure.analysis.predict.Sweep;
import dev.tenure.analysis.predict.SweepResult;
import dev.tenure.analysis.predict.WhatIf;
import dev.tenure.cli.Output;
import dev.tenure.cli.Progress;
import dev.tenure.cli.record.Launch;
import dev.tenure.inspector.launch.JavaCommand;
import dev.tenure.inspector.launch.UserProgram;
import dev.tenure.recording.RecordingReader;
import dev.tenure.simulator.flags.Flags;
import dev.tenure.simulator.flags.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import picocli.CommandLine.Unmatched;
import picocli.CommandLine.UnmatchedArgumentException;

@Command(
        description = {
            "Predicts what the recorded program would do under other JVM flags.",
            "The flags replace their recorded counterparts, and the others stay. Flags that do not bear on memory are"
                    + " passed over, so a whole JAVA_OPTS can be pasted."
        },
        customSynopsis = "tenure whatif FILE... [OPTIONS] -- JVM-FLAGS... [java ARGS...]",
        footer = "%nExamples:%n  tenure whatif app.tenure -- -XX:+UseParallelGC -Xmx512m -Xmn256m"
                + "%n  tenure whatif app.tenure --memory 2g --cpus 1 -- -XX:MaxRAMPercentage=75"
                + "%n  tenure whatif app.tenure --sweep -Xmn=32m..192m"
                + "%n  tenure whatif app.tenure --without Cache.load:41"
                + "%n  tenure whatif app.tenure --verify -- -Xmn128m java -jar app.jar")
final class WhatIfCommand implements Callable<Integer> {
    @Parameters(index = "0", paramLabel = "FILE", description = Recordings.DESCRIPTION)
    private Path file = Path.of("");

    @Parameters(index = "1..*", paramLabel = "JVM-FLAGS", description = "The flags, as the JVM takes them.")
    private List<String> words = List.of();

    @Mixin
    private TargetJvm jvm = new TargetJvm();

    @Option(
            names = "--sweep",
            paramLabel = "FLAG=FROM..TO",
            description = "Try one flag over a range, or at values with commas between them.")
    private @Nullable String sweep;

    @Option(names = "--without", paramLabel = "SITE", description = "Leave out what this site or line allocates.")
    private List<String> without = List.of();

    @Option(names = "--verify", description = "Also run the java command that follows the flags, and compare.")
    private boolean verify;

    @Mixin
    private Output output = new Output();

    @Unmatched
    private List<String> unmatched = new ArrayList<>();

    @Spec
    private @Nullable CommandSpec spec;

    @Override
    public Integer call() throws IOException, InterruptedException {
        JavaLine line = JavaLine.parse(allWords());
        checkVerify(line);
        Sweep values = sweep == null ? null : Sweep.parse(sweep);
        if (values != null) {
            sweep(line.flags(), values);
            return 0;
        }
        Predictor predictor;
        WhatIf answer;
        try (Progress progress = new Progress("Reading " + file)) {
            predictor = Recordings.predictor(files());
            progress.update("Replaying it");
            answer = WhatIf.of(predictor, jvm.resolve(predictor.recorded(), line.flags()), without);
        }
        JavaCommand command = line.command();
        RealRun real = verify && command != null
                ? RealRun.of(
                        options -> run(command.withFirst(options)),
                        answer.prediction().settings(),
                        predictor.recorded())
                : null;
        output.print(
                () -> WhatIfJson.of(answer, real),
                text -> new WhatIfText(files(), answer, line.flags(), without, real, text).write());
        return 0;
    }

    /** What the program prints goes to stderr, so that stdout holds only the answer. */
    private static RealRun.Outcome run(List<String> command) throws IOException, InterruptedException {
        UserProgram.Exit exit = UserProgram.run(command, System.err::println, Launch::warn);
        return new RealRun.Outcome(exit.code(), exit.outOfMemory());
    }

    private void sweep(Flags given, Sweep values) {
        List<Prediction> points;
        try (Progress progress = new Progress("Reading " + file)) {
            Predictor predictor = Recordings.predictor(files());
            progress.update("Replaying it");
            List<Settings> targets = values.words().stream()
                    .map(word -> jvm.resolve(predictor.recorded(), given.replacedBy(Flags.of(word))))
                    .toList();
            points = WhatIf.sweep(predictor, targets, without);
        }
        output.print(
                () -> WhatIfJson.ofSweep(values, points),
                text -> new SweepText(files(), SweepResult.of(values, points), text).write());
    }

    private List<Path> files() {
        return Stream.concat(
                        Stream.of(file),
                        words.stream().takeWhile(WhatIfCommand::isRecording).map(Path::of))
                .toList();
    }

    /** The agent's {@code out} may have any name. One that is misspelt is taken too, so that it is reported. */
    private static boolean isRecording(String word) {
        return !word.startsWith("-")
                && (word.matches(".*\\.tenure(\\.gz)?") || RecordingReader.isRecording(Path.of(word)));
    }

    /** JVM flags are taken before the {@code --} too. */
    private List<String> allWords() {
        List<String> unknown =
                unmatched.stream().filter(word -> !word.startsWith("-X")).toList();
        if (!unknown.isEmpty()) {
            throw new UnmatchedArgumentException(commandLine(), unknown);
        }
        List<String> all = new ArrayList<>(unmatched);
        all.addAll(words);
        return all;
    }

    private void checkVerify(JavaLine line) {
        if (verify && line.command() == null) {
            throw new ParameterException(
                    commandLine(),
                    "--verify needs the java command after the flags, as in -- -Xmn128m java -jar app.jar");
        }
        if (verify && (sweep != null || !without.isEmpty())) {
            throw new ParameterException(
                    commandLine(),
                    "--verify runs one setting of the program as it is: leave out "
                            + (sweep != null ? "--sweep" : "--without"));
        }
    }

    private CommandLine commandLine() {
        return Objects.requireNonNull(spec).commandLine();
    }
}
