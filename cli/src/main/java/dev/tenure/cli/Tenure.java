package dev.tenure.cli;

import dev.tenure.cli.text.Text;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code tenure} command. */
@Command(
        name = "tenure",
        description = "Finds which lines fill the old generation, by which rule, and what other JVM flags would do.",
        footer = "%nStart with:%n  tenure demo",
        mixinStandardHelpOptions = true,
        versionProvider = Tenure.Version.class,
        usageHelpWidth = Text.WIDTH,
        sortOptions = false,
        scope = ScopeType.INHERIT)
public final class Tenure {
    @Option(names = "--verbose", scope = ScopeType.INHERIT, description = "Print a stack trace with an error.")
    private boolean verbose;

    private Tenure() {}

    public static void main(String[] args) {
        System.exit(Boolean.getBoolean(Rehearsal.PROPERTY) ? Rehearsal.run() : run(args));
    }

    /** Runs one command and returns its exit code. */
    public static int run(String... args) {
        // picocli would look these up by reflection at each start.
        System.setProperty("picocli.disable.closures", "true");
        System.setProperty("picocli.converters.excludes", "java.(sql|time).*");
        Tenure tenure = new Tenure();
        CommandLine line = new CommandLine(tenure);
        Commands.addTo(line, args);
        // An argument such as @options belongs to the java command that we launch.
        line.setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler(Tenure::misused)
                .setExecutionExceptionHandler(tenure::failed);
        if (args.length == 0) {
            line.usage(line.getOut());
            return ExitCode.USAGE;
        }
        try {
            return line.execute(args);
        } catch (OutOfMemoryError e) {
            System.err.println("tenure: out of memory. Give it more, for example with TENURE_OPTS=-Xmx4g.");
            return ExitCode.SOFTWARE;
        }
    }

    private static int misused(ParameterException error, String[] args) {
        CommandLine line = error.getCommandLine();
        String remedy = "See '" + line.getCommandSpec().qualifiedName() + " --help'.";
        if (error instanceof UnmatchedArgumentException unmatched
                && !unmatched.getSuggestions().isEmpty()) {
            remedy = "Did you mean " + unmatched.getSuggestions().get(0) + "? " + remedy;
        }
        String cause = String.valueOf(error.getMessage()).replaceFirst("\\.$", "");
        line.getErr().println(Text.printable("tenure: " + cause + ". " + remedy));
        return ExitCode.USAGE;
    }

    /** Our own exceptions carry a sentence for the user; any other is a fault of ours. */
    private int failed(Exception error, CommandLine line, ParseResult parsed) {
        boolean forUser = error.getClass().getName().startsWith("dev.tenure.");
        String message = forUser ? error.getMessage() : "unexpected " + error + ". Rerun with --verbose to see where.";
        line.getErr().println(Text.printable("tenure: " + message));
        if (verbose) {
            error.printStackTrace(line.getErr());
        }
        return ExitCode.SOFTWARE;
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            String version = Tenure.class.getPackage().getImplementationVersion();
            return new String[] {"tenure " + Objects.requireNonNullElse(version, "(not packaged)")};
        }
    }
}
