package dev.tenure.cli.learn;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.history.Source;
import dev.tenure.check.Check;
import dev.tenure.cli.CommandFailure;
import dev.tenure.cli.DurationConverter;
import dev.tenure.cli.Inputs;
import dev.tenure.cli.Output;
import dev.tenure.cli.Progress;
import dev.tenure.cli.history.Histories;
import dev.tenure.inspector.agent.AgentLoader;
import dev.tenure.inspector.attach.Jvms;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Sets a JVM beside the textbook and HotSpot's rules, and says what is going wrong in it.",
        footer = {
            "%nExamples:",
            "  tenure check 4711",
            "  tenure check 4711 --duration 30s",
            "  tenure check app.tenure",
            "  tenure check gc.log -- -Xmn512m"
        })
final class CheckCommand implements Runnable {
    @Parameters(
            arity = "1..*",
            paramLabel = "PID|FILE",
            description =
                    "A live JVM, a recording, a GC log or a JFR file. After --, the JVM flags that a log does not show.")
    private List<String> words = new ArrayList<>();

    @Option(
            names = "--duration",
            paramLabel = "TIME",
            converter = DurationConverter.class,
            description = "Follow a live JVM's collections for this long, as its counters show only the last.")
    private @Nullable Duration duration;

    @Mixin
    private Output output = new Output();

    @Override
    public void run() {
        List<String> names =
                words.stream().takeWhile(word -> !word.startsWith("-")).toList();
        List<String> flags = words.subList(names.size(), words.size());
        if (names.isEmpty()) {
            throw new CommandFailure("There is nothing to check. Put a pid or a file before '--'.");
        }
        boolean live = names.size() == 1 && namesJvm(names.get(0));
        List<Path> files = live ? List.of() : names.stream().map(Path::of).toList();
        Source source = live ? Source.COUNTERS : Inputs.sourceOf(files);
        if (source != Source.LOG && !flags.isEmpty()) {
            throw new CommandFailure("Only a GC log needs flags after '--'. To try other flags, use 'tenure whatif'.");
        }
        if (!live && duration != null) {
            throw new CommandFailure("--duration is for a live JVM. Leave it out: a file is read whole.");
        }
        Check check = source == Source.LOG || source == Source.JFR
                ? Check.ofHistory(listener -> Histories.read(files, listener), flags)
                : checkJvm(names.get(0), files);
        output.print(() -> check, text -> {
            CheckText.write(check, text);
            if (check.problems().isEmpty()) {
                text.next("See the rules at work", "lab", "sizing", "promotion");
            } else if (live && check.jdk() != null && check.jdk() < AgentLoader.OLDEST_JDK) {
                text.next("Follow its collections", "top", names.get(0));
            } else if (live) {
                text.next("See what fills old", "record", names.get(0), "--duration", "30s", "-o", "app.tenure");
            } else {
                text.next(
                        "See what fills old",
                        Stream.concat(Stream.of("explain"), names.stream()).toArray(String[]::new));
            }
        });
    }

    private Check checkJvm(String name, List<Path> recordings) {
        try (Progress progress = new Progress((recordings.isEmpty() ? "Watching " : "Reading ") + name)) {
            return recordings.isEmpty() ? Check.of(Jvms.find(name), duration) : Check.of(RecordedRun.read(recordings));
        }
    }

    /** A pid is a JVM, and so is a jar or a name that no file has, unless it looks like a file of ours. */
    private static boolean namesJvm(String name) {
        return name.matches("\\d+|.*\\.(jar|war|java)")
                || (!Files.isRegularFile(Path.of(name))
                        && !name.matches(".*([/\\\\].*|\\.(tenure|jfr|log|gz|txt|\\d+))"));
    }
}
