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

/** Reads a command line with picocli, and runs what it names. */
@Command(
        name = "tenure",
        description = "Finds which lines fill the old generation, by which rule, and what other JVM flags would do.",
        footer = "%nStart with:%n  tenure demo",
        mixinStandardHelpOptions = true,
        versionProvider = RootCommand.Version.class,
        usageHelpWidth = Text.WIDTH,
        sortOptions = false,
        scope = ScopeType.INHERIT)
final class RootCommand {
    @Option(names = "--verbose", scope = ScopeType.INHERIT, description = "Print a stack trace with an error.")
    private boolean verbose;

    private RootCommand() {}

    static int execute(String[] args) {
        // picocli would look these up by reflection at each start.
        System.setProperty("picocli.disable.closures", "true");
        System.setProperty("picocli.converters.excludes", "java.(sql|time).*");
        RootCommand tenure = new RootCommand();
        CommandLine line = new CommandLine(tenure);
        Commands.addTo(line, args);
        // An argument such as @options belongs to the java command that we launch.
        line.setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler(RootCommand::misused)
                .setExecutionExceptionHandler(tenure::failed);
        if (args.length == 0) {
            line.usage(line.getOut());
            return ExitCode.USAGE;
        }
        return line.execute(args);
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

    private int failed(Exception error, CommandLine line, ParseResult parsed) {
        int code = Tenure.failed(error);
        if (verbose) {
            error.printStackTrace(line.getErr());
        }
        return code;
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            String version = Tenure.class.getPackage().getImplementationVersion();
            return new String[] {"tenure " + Objects.requireNonNullElse(version, "(not packaged)")};
        }
    }
}
