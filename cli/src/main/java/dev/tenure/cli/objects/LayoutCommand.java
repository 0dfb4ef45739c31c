package dev.tenure.cli.objects;

import dev.tenure.cli.CommandFailure;
import dev.tenure.cli.Output;
import dev.tenure.cli.inspect.AgentUse;
import dev.tenure.inspector.agent.AgentLink;
import dev.tenure.inspector.attach.Jvms;
import dev.tenure.inspector.classpath.ClassPath;
import dev.tenure.inspector.layout.LiveLayout;
import dev.tenure.inspector.layout.ObjectLayout;
import dev.tenure.inspector.layout.Setting;
import dev.tenure.inspector.layout.Subject;
import dev.tenure.inspector.scratch.ScratchJvm;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Shows an object's header, fields and padding, as a JVM lays them out.",
        footer = {
            "%nExamples:",
            "  tenure layout java.util.HashMap.Node --compare",
            "  tenure layout com.shop.Order --pid 4242",
            "  tenure layout com.shop.Order --cp app.jar -- -XX:-UseCompressedOops"
        })
final class LayoutCommand implements Runnable {
    @Parameters(
            index = "0",
            paramLabel = "CLASS",
            description = "A class, an array such as 'int[10]', or a lambda such as 'app.Main#lambda$run$0'.")
    private String name = "";

    @Parameters(index = "1..*", paramLabel = "JVM-FLAGS", description = "After --, flags for the JVM that measures.")
    private List<String> flags = new ArrayList<>();

    @Mixin
    private ClassSource source = new ClassSource();

    @Option(names = "--compare", description = "Also measure with other reference sizes, alignment and headers.")
    private boolean compare;

    @Option(names = "--pid", paramLabel = "PID", description = "Measure in this live JVM, of JDK 17 or later.")
    private @Nullable String pid;

    @Option(
            names = "--loader",
            paramLabel = "TEXT",
            description = "With --pid: which class loader, if several have the class.")
    private String loader = "";

    @Mixin
    private AgentUse agent = new AgentUse();

    @Mixin
    private Output output = new Output();

    private record Document(
            String type,
            String javaVersion,
            long instanceBytes,
            int headerBytes,
            long paddingBytes,
            int referenceBytes,
            int alignment,
            boolean sized,
            List<ObjectLayout.Field> fields,
            List<Setting> settings) {
        Document(ObjectLayout layout, List<Setting> settings) {
            this(
                    layout.type(),
                    layout.javaVersion(),
                    layout.instanceBytes(),
                    layout.headerBytes(),
                    layout.paddingBytes(),
                    layout.referenceBytes(),
                    layout.alignment(),
                    layout.sized(),
                    layout.fields(),
                    settings);
        }
    }

    @Override
    public void run() {
        if (pid == null) {
            inScratchJvm();
        } else {
            inLiveJvm(pid);
        }
    }

    private void inLiveJvm(String target) {
        if (source.isGiven() || compare || !flags.isEmpty()) {
            throw new CommandFailure(
                    "A live JVM has its own classes and flags. For others, or --compare, use --cp in place of --pid.");
        }
        ObjectLayout layout;
        try (AgentLink link = agent.load(Jvms.find(target))) {
            layout = LiveLayout.measure(link, name, loader);
        }
        output.print(() -> new Document(layout, List.of()), text -> LayoutText.single(text, layout));
    }

    private void inScratchJvm() {
        ScratchJvm jvm = source.jvm(flags);
        Subject subject;
        try (ClassPath classPath = source.open(jvm)) {
            subject = Subject.named(name, classPath);
        }
        List<Setting> settings = compare ? Setting.compare(subject, jvm) : List.of();
        ObjectLayout layout = compare ? settings.get(0).layout() : subject.measureIn(jvm);
        output.print(() -> new Document(layout, settings), text -> {
            if (compare) {
                LayoutText.comparison(text, settings, jvm.home().feature());
            } else {
                LayoutText.single(text, layout);
            }
            if (subject.ignoresContendedIn(jvm)) {
                text.paragraph("The JVM ignores this class's @Contended unless it runs with -XX:-RestrictContended.");
            }
            ClassSource.notePassedOver(text, jvm);
            if (!compare) {
                text.next("See it under other flags", source.repeat(jvm, "layout", name, "--compare"));
            }
        });
    }
}
