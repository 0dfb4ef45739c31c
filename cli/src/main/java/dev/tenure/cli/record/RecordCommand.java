package dev.tenure.cli.record;

import dev.tenure.cli.CommandFailure;
import dev.tenure.cli.DurationConverter;
import dev.tenure.cli.inspect.AgentUse;
import dev.tenure.cli.text.Text;
import dev.tenure.inspector.attach.Jvm;
import dev.tenure.inspector.attach.Jvms;
import dev.tenure.recording.OutputFile;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        description = {
            "Records a Java program that it launches, or a JVM that is running.",
            "A launched program's input, output, signals and exit code pass through. A running JVM is attached to, and left as it was."
        },
        customSynopsis = {
            "tenure record [OPTIONS] -o FILE -- java ARGS...",
            "       tenure record [OPTIONS] -o FILE [--duration TIME] PID"
        },
        footer = {
            "%nExamples:",
            "  tenure record -o app.tenure -- java -Xmx256m -jar app.jar",
            "  tenure record 4711 --duration 30s -o app.tenure"
        })
final class RecordCommand implements Callable<Integer> {
    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            defaultValue = "tenure-%p.tenure",
            description = "The recording to write; %%p is the process id and %%t the time. Default: tenure-%%p.tenure.")
    private String output = "";

    @Option(names = "--overwrite", description = "Replace the file if it exists.")
    private boolean overwrite;

    @Option(
            names = "--duration",
            paramLabel = "TIME",
            converter = DurationConverter.class,
            description = "How long to record a running JVM. Default: until Ctrl-C.")
    private @Nullable Duration duration;

    @Mixin
    private AgentUse agent = new AgentUse();

    @Spec
    private @Nullable CommandSpec spec;

    @Mixin
    private SamplingOptions sampling = new SamplingOptions();

    @Parameters(
            paramLabel = "PID|COMMAND",
            arity = "1..*",
            description = "A running JVM's pid, main class or jar; or the java command to launch.")
    private List<String> command = List.of();

    @Override
    public Integer call() throws InterruptedException {
        CommandLine line = Objects.requireNonNull(spec).commandLine();
        if (command.size() == 1 && !line.getParseResult().originalArgs().contains("--")) {
            Jvm jvm = Jvms.find(command.get(0));
            output = OutputFile.expand(output, jvm.pid());
            checkOutput();
            new Attachment(jvm, output, overwrite, duration).record(agent, sampling.agentOptions());
            return ExitCode.OK;
        }
        if (duration != null) {
            throw new ParameterException(
                    line, "--duration is for a running JVM; a launched one is recorded to its end");
        }
        checkOutput();
        List<String> options = new ArrayList<>(sampling.agentOptions());
        options.add("out=" + OutputFile.escape(output));
        if (overwrite) {
            options.add("overwrite");
        }
        long earlier = new File(output).lastModified();
        List<String> program = Launch.withAgent(command, options);
        Process process = Signals.forwardedTo(() -> Launch.start(program));
        int code = process.waitFor();
        String written = output.replace("%p", Long.toString(process.pid()));
        if (new File(written).length() > 0 && new File(written).lastModified() != earlier) {
            System.err.println(
                    Text.printable("tenure: recorded. Next: tenure " + Text.command(List.of("explain", written))));
        }
        return code;
    }

    /** The agent would let the program run unrecorded; here it can be said before the run is wasted. */
    private void checkOutput() {
        Path file = Path.of(output).toAbsolutePath();
        if (Files.isDirectory(file)) {
            throw new CommandFailure(output + " is a directory. Name a file in it, such as app.tenure.");
        }
        if (Files.exists(file) && !overwrite) {
            throw new CommandFailure(
                    output + " exists. Choose another name (%p is the pid, %t the time), or add --overwrite.");
        }
        OutputFile.requireNoWriter(Path.of(output));
        Path directory = Objects.requireNonNull(file.getParent());
        if (!directory.toString().contains("%") && !(Files.isDirectory(directory) && Files.isWritable(directory))) {
            throw new CommandFailure(
                    "cannot write " + output + ": " + directory + " is not a writable directory. Choose another path.");
        }
    }
}
