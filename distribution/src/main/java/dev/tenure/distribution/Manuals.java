package dev.tenure.distribution;

import dev.tenure.cli.Commands;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.AutoComplete;
import picocli.CommandLine;

/** Writes the completion script and a man page for each command. The arguments are a directory and the version. */
public final class Manuals {
    private Manuals() {}

    public static void main(String[] args) throws IOException {
        CommandLine tenure = Commands.all();
        Path completion = Files.createDirectories(Path.of(args[0], "completion"));
        Files.writeString(completion.resolve("tenure.bash"), AutoComplete.bash("tenure", tenure));

        Path man = Files.createDirectories(Path.of(args[0], "man", "man1"));
        new ManPage(tenure, args[1]).writeTo(man);
        for (CommandLine command : tenure.getSubcommands().values()) {
            new ManPage(command, args[1]).writeTo(man);
        }
    }
}
