package dev.tenure.distribution;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** One command's help as roff. Picocli's own generator writes AsciiDoc, which would bring JRuby into the build. */
final class ManPage {
    private final StringBuilder roff = new StringBuilder();
    private final String name;

    ManPage(CommandLine command, String version) {
        CommandSpec spec = command.getCommandSpec();
        name = spec.qualifiedName("-");
        macro(".TH " + name.toUpperCase(Locale.ROOT) + " 1 \"\" \"Tenure " + version + "\" \"Tenure Manual\"");
        macro(".SH NAME").text(name + " - " + summary(spec));
        macro(".SH SYNOPSIS").macro(".nf").text(command.getHelp().synopsis(0)).macro(".fi");
        macro(".SH DESCRIPTION")
                .text(String.format(String.join("%n", spec.usageMessage().description())));
        macro(".SH OPTIONS");
        spec.positionalParameters().forEach(parameter -> item(parameter.paramLabel(), parameter));
        spec.options().forEach(option -> item(label(option), option));
        if (!spec.subcommands().isEmpty()) {
            macro(".SH COMMANDS");
            for (CommandLine sub : spec.subcommands().values()) {
                CommandSpec child = sub.getCommandSpec();
                macro(".TP").macro(".B").text(child.qualifiedName("-") + "(1)").text(summary(child));
            }
        }
        macro(".SH EXAMPLES").macro(".nf").text(command.getHelp().footer()).macro(".fi");
        macro(".SH EXIT STATUS").text("0 done, 1 failed, 2 wrong usage, 3 a threshold that you set was passed.");
    }

    private static String summary(CommandSpec spec) {
        return String.format(spec.usageMessage().description()[0]);
    }

    private static String label(OptionSpec option) {
        return String.join(", ", option.names()) + (option.arity().max() > 0 ? " " + option.paramLabel() : "");
    }

    private void item(String label, ArgSpec argument) {
        if (!argument.hidden()) {
            macro(".TP").macro(".B").text(label).text(String.join(" ", List.of(argument.description())));
        }
    }

    private ManPage macro(String line) {
        roff.append(line).append('\n');
        return this;
    }

    private ManPage text(String text) {
        // The zero-width \& keeps a leading dot or quote from starting a macro.
        CommandLine.Help.Ansi.OFF
                .string(text)
                .strip()
                .lines()
                .forEach(line -> macro(
                        "\\&" + line.replace("\\", "\\e").replace("-", "\\-").replace("'", "\\(aq")));
        return this;
    }

    void writeTo(Path directory) throws IOException {
        Files.writeString(directory.resolve(name + ".1"), roff);
    }
}
