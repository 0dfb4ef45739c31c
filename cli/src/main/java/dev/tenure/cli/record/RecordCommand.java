package dev.tenure.cli.record;

import dev.tenure.cli.CommandFailure;
import dev.tenure.cli.text.Text;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {"Records a Java program.", "Its input, output, signals and exit code pass through."},
        customSynopsis = "tenure record [OPTIONS] -o FILE -- java ARGS...",
        footer = "%nExample:%n  tenure record -o app.tenure -- java -Xmx256m -jar app.jar")
final class RecordCommand implements Callable<Integer> {
    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            defaultValue = "tenure-%p.tenure",
            description = "The recording to write; %%p is the process id and %%t the time. Default: tenure-%%p.tenure.")
    private String output = "";

    @Option(names = "--overwrite", description = "Replace the file if it exists.")
    private boolean overwrite;

    @Mixin
    private SamplingOptions sampling = new SamplingOptions();

    @Parameters(paramLabel = "COMMAND", arity = "1..*", description = "The java command to launch.")
    private List<String> command = List.of();

    @Override
    public Integer call() throws InterruptedException {
        checkOutput();
        List<String> options = new ArrayList<>(sampling.agentOptions());
        options.add("out=" + output);
        if (overwrite) {
            options.add("overwrite");
        }
        Process process = Launch.start(Launch.withAgent(command, options));
        Signals.forwardTo(process);
        int code = process.waitFor();
        String written = output.replace("%p", Long.toString(process.pid()));
        if (Path.of(written).toFile().length() > 0) {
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
        Path directory = Objects.requireNonNull(file.getParent());
        if (!directory.toString().contains("%") && !(Files.isDirectory(directory) && Files.isWritable(directory))) {
            throw new CommandFailure(
                    "cannot write " + output + ": " + directory + " is not a writable directory. Choose another path.");
        }
    }
}
