package dev.tenure.cli.calls;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.calls.Calls;
import dev.tenure.analysis.calls.MethodCalls;
import dev.tenure.cli.CommandFailure;
import dev.tenure.cli.Inputs;
import dev.tenure.cli.Output;
import dev.tenure.cli.Progress;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description =
                "Shows how often the methods named with --calls ran, for how long, from where, and what they allocated.",
        footer = {
            "%nExample:",
            "  tenure record --calls 'com.shop.*#handle*' -o app.tenure -- java -jar app.jar",
            "  tenure calls app.tenure --by allocated"
        })
final class CallsCommand implements Runnable {
    enum Order {
        TIME,
        CALLS,
        ALLOCATED,
        PROMOTED;

        ToLongFunction<MethodCalls> figure() {
            return switch (this) {
                case TIME -> MethodCalls::totalNanos;
                case CALLS -> MethodCalls::calls;
                case ALLOCATED -> method -> method.allocated().bytes();
                case PROMOTED -> method -> method.promoted().bytes();
            };
        }
    }

    @Parameters(paramLabel = "FILE", arity = "1..*", description = "A recording, or the files of a rotation.")
    private List<Path> files = List.of();

    @Option(names = "--by", paramLabel = "ORDER", description = "time (the default), calls, allocated or promoted.")
    private Order by = Order.TIME;

    @Option(
            names = "--method",
            paramLabel = "TEXT",
            description = "Only methods whose names contain this, with deeper trees.")
    private @Nullable String only;

    @Option(
            names = "--top",
            paramLabel = "N",
            description = "How many methods to show. Default: 15. JSON has them all.")
    private int top = 15;

    @Mixin
    private Output output = new Output();

    private record Document(List<MethodJson> methods, List<String> problems) {}

    @Override
    public void run() {
        Inputs.requireRecordings(files, "calls");
        RecordedRun run;
        Calls calls;
        try (Progress progress = new Progress("Reading " + files.get(0))) {
            run = RecordedRun.read(files);
            progress.update("Summing calls");
            calls = Calls.of(run);
        }
        List<MethodCalls> methods = calls.methods().stream()
                .filter(method -> only == null || method.method().contains(only.replace('#', '.')))
                .sorted(Comparator.comparingLong(by.figure()).reversed())
                .toList();
        if (methods.isEmpty()) {
            throw new CommandFailure(
                    "No watched method has " + only + " in its name. Leave out --method to list them.");
        }
        boolean followed = run.recording().start().followsSamples();
        output.print(
                () -> new Document(
                        methods.stream()
                                .map(method -> MethodJson.of(method, followed))
                                .toList(),
                        calls.problems()),
                text -> new CallsText(text, run, calls).write(methods, Math.max(1, top), only != null));
    }
}
