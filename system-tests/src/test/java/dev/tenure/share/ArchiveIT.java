package dev.tenure.share;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenure.cli.Commands;
import dev.tenure.harness.Built;
import dev.tenure.harness.Fork;
import dev.tenure.harness.Jdk;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
class ArchiveIT {
    @TempDir
    static Path directory;

    private static Path home;

    @BeforeAll
    static void unpack() throws IOException {
        home = Files.createDirectory(directory.resolve("My Tools, 100%"));
        try (DirectoryStream<Path> archives =
                Files.newDirectoryStream(Built.ROOT.resolve("distribution/target"), "*.tar.gz")) {
            Fork.run(home, "tar", "-xzf", archives.iterator().next(), "--strip-components=1")
                    .succeeded();
        }
    }

    @Test
    void runsTheDemoReadOnlyThroughALinkWithoutMaven() throws IOException {
        Path bin = Files.createDirectory(directory.resolve("bin"));
        Path work = Files.createDirectory(directory.resolve("work"));
        Files.createSymbolicLink(bin.resolve("tenure"), bin.relativize(home.resolve("tenure")));
        Files.writeString(bin.resolve("mvn"), "#!/bin/sh\nexit 1\n").toFile().setExecutable(true);
        Fork.run(home, "chmod", "-R", "a-w", ".").succeeded();
        try {
            String path = "PATH=" + bin + ":" + System.getenv("PATH");
            String out = Fork.run(
                            work, "env", path, "JAVA_HOME=" + Jdk.current().home(), "tenure", "demo")
                    .succeeded()
                    .out();

            assertThat(out).contains("comes from", ".html");
        } finally {
            Fork.run(home, "chmod", "-R", "u+w", ".");
        }
    }

    @Test
    void everyCommandHasAnExampleAManPageAndCompletion() {
        Commands.all().getSubcommands().forEach((name, command) -> {
            assertThat(command.getUsageMessage()).as(name).containsPattern("(?s)Examples?:.*tenure " + name);
            assertThat(home.resolve("man/man1/tenure-" + name + ".1")).content().contains(".SH EXAMPLES");
        });
        String complete =
                "source completion/tenure.bash; COMP_WORDS=(tenure expo); COMP_CWORD=1; COMP_LINE='tenure expo';"
                        + " _complete_tenure; echo $COMPREPLY";
        assertThat(Fork.run(home, Tools.require("bash"), "-c", complete).out()).isEqualToIgnoringNewLines("export");
        assertThat(List.of("tenure.cmd", "LICENSE", "THIRD-PARTY-NOTICES.md", "lib/tenure-agent.jar"))
                .allMatch(name -> Files.exists(home.resolve(name)));
    }
}
