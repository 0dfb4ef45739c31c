package dev.tenure.cli.objects;

import dev.tenure.cli.CommandFailure;
import dev.tenure.cli.DurationConverter;
import dev.tenure.cli.Output;
import dev.tenure.cli.Progress;
import dev.tenure.cli.inspect.AgentUse;
import dev.tenure.cli.inspect.Target;
import dev.tenure.inspector.agent.AgentLink;
import dev.tenure.inspector.attach.Jvms;
import dev.tenure.inspector.layout.Footprint;
import java.time.Duration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description =
                "Measures all that a static field holds in a live JVM, by class, with duplicate strings and empty slots.",
        footer = "%nExample:%n  tenure footprint 4242 'com.shop.Catalog#CACHE'")
final class FootprintCommand implements Runnable {
    @Parameters(index = "0", paramLabel = "PID", description = Target.DESCRIPTION)
    private String pid = "";

    @Parameters(index = "1", paramLabel = "CLASS#FIELD", description = "A static field.")
    private String field = "";

    @Option(names = "--loader", paramLabel = "TEXT", description = "Which class loader, if several have the class.")
    private String loader = "";

    @Option(names = "--max-objects", paramLabel = "N", description = "Stop after so many objects. Default: 10000000.")
    private int maxObjects = 10_000_000;

    @Option(
            names = "--max-time",
            paramLabel = "TIME",
            converter = DurationConverter.class,
            description = "Stop after so long. Default: 10s.")
    private Duration maxTime = Duration.ofSeconds(10);

    @Option(names = "--contents", description = "Show the most repeated strings. They may be private data.")
    private boolean contents;

    @Option(
            names = "--top",
            paramLabel = "N",
            description = "How many classes to show. Default: 15. JSON has them all.")
    private int top = 15;

    @Mixin
    private AgentUse agent = new AgentUse();

    @Mixin
    private Output output = new Output();

    @Override
    public void run() {
        int split = field.contains("#") ? field.indexOf('#') : field.lastIndexOf('.');
        if (split <= 0 || split == field.length() - 1) {
            throw new CommandFailure(field + " names no field. Write it as package.Class#FIELD.");
        }
        if (maxObjects < 1 || maxObjects > 500_000_000 || maxTime.compareTo(Duration.ofHours(1)) > 0) {
            throw new CommandFailure(
                    "The limits are out of range. Give --max-objects 1 to 500000000, and --max-time up to 1h.");
        }
        Footprint.Query query = new Footprint.Query(
                field.substring(0, split), loader, field.substring(split + 1), maxObjects, maxTime, contents);
        Footprint footprint;
        try (Progress progress = new Progress("Loading the agent");
                AgentLink link = agent.load(Jvms.find(pid))) {
            progress.update("Walking " + field);
            footprint = Footprint.measure(link, query);
        }
        output.print(() -> footprint, text -> new FootprintText(text, footprint).write(Math.max(1, top), pid));
    }
}
