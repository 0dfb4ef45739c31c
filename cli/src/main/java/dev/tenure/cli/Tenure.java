package dev.tenure.cli;

import dev.tenure.cli.text.Text;
import java.nio.file.InvalidPathException;
import picocli.CommandLine.ExitCode;

/** The {@code tenure} command. */
public final class Tenure {
    private Tenure() {}

    public static void main(String[] args) {
        Stdout out = Stdout.install();
        System.exit(out.exitCode(Boolean.getBoolean(Rehearsal.PROPERTY) ? Rehearsal.run() : run(args)));
    }

    /** Runs one command and returns its exit code. */
    public static int run(String... args) {
        try {
            return RootCommand.execute(args);
        } catch (OutOfMemoryError e) {
            System.err.println("tenure: out of memory. Give it more, for example with TENURE_OPTS=-Xmx4g.");
            return ExitCode.SOFTWARE;
        }
    }

    /** Our own exceptions carry a sentence for the user; any other is a fault of ours. */
    static int failed(Exception error) {
        boolean forUser = error.getClass().getName().startsWith("dev.tenure.");
        String message = forUser ? error.getMessage() : "unexpected " + error + ". Rerun with --verbose to see where.";
        if (error instanceof InvalidPathException path) {
            message = "this locale cannot spell the path " + path.getInput() + ". Set LC_ALL to one with UTF-8.";
        }
        System.err.println(Text.printable("tenure: " + message));
        return ExitCode.SOFTWARE;
    }
}
