package dev.tenure.cli.record;

import dev.tenure.cli.CommandFailure;
import dev.tenure.cli.Installation;
import dev.tenure.cli.Tenure;
import dev.tenure.cli.text.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description = "Records a bundled program, explains it, tries a what-if and checks that with a real run.",
        footer = "%nExample:%n  tenure demo")
final class DemoCommand implements Callable<Integer> {
    private static final List<String> FLAGS = List.of("-XX:+UseSerialGC", "-Xms192m", "-Xmx192m");
    private static final List<String> BETTER = List.of("-Xmn128m", "-XX:SurvivorRatio=2");

    @Option(
            names = "--dir",
            paramLabel = "DIR",
            description = "Where to leave the recording and the report. Default: a new temporary directory.")
    private @Nullable Path directory;

    @Override
    public Integer call() throws InterruptedException {
        Path place = place();
        String recording = place.resolve("demo.tenure").toString();
        List<String> program = new ArrayList<>(List.of(Installation.java().toString()));
        program.addAll(FLAGS);
        program.addAll(List.of("-cp", Installation.demoAppsJar().toString(), "dev.tenure.demo.shop.QuoteService"));

        announce(
                "1. Record a shop's pricing service, whose old generation keeps filling",
                "record -o demo.tenure -- java " + String.join(" ", FLAGS) + " ... QuoteService");
        List<String> recorded = Launch.withAgent(program, List.of("out=" + recording.replace("%", "%%")));
        if (Launch.start(recorded).waitFor() != 0) {
            throw new CommandFailure(
                    "the demo's program failed, for the reason above. It needs a JDK 17 or later and 300 MB.");
        }
        announce("2. Ask what fills it", "explain demo.tenure");
        int code = Tenure.run("explain", recording);
        if (code == 0) {
            announce(
                    "3. Predict larger survivor spaces in the same heap, and check with a real run",
                    "whatif demo.tenure --verify -- " + String.join(" ", BETTER) + " java ... QuoteService");
            code = Tenure.run(Stream.of(List.of("whatif", recording, "--verify", "--"), BETTER, program)
                    .flatMap(List::stream)
                    .toArray(String[]::new));
        }
        if (code == 0) {
            announce("4. Write a report to share", "report demo.tenure -o demo.html");
            code = Tenure.run(
                    "report", recording, "-o", place.resolve("demo.html").toString());
        }
        return code;
    }

    private Path place() {
        try {
            Path place =
                    directory == null ? Files.createTempDirectory("tenure-demo") : Files.createDirectories(directory);
            for (String name : List.of("demo.tenure", "demo.html")) {
                if (Files.exists(place.resolve(name))) {
                    throw new CommandFailure(place.resolve(name) + " exists. Choose another --dir, or remove it.");
                }
            }
            return place;
        } catch (IOException e) {
            throw new CommandFailure("cannot make the directory " + e.getMessage() + ". Choose another with --dir.", e);
        }
    }

    private static void announce(String step, String command) {
        System.out.println();
        new Text()
                .heading("== " + step + " ==")
                .line("$ tenure " + command)
                .gap()
                .print();
    }
}
