package dev.tenure.cli.objects;

import dev.tenure.cli.Output;
import dev.tenure.inspector.classpath.ClassPath;
import dev.tenure.inspector.layout.ObjectLayout;
import dev.tenure.inspector.layout.Setting;
import dev.tenure.inspector.layout.Subject;
import dev.tenure.inspector.scratch.ScratchJvm;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Shows an object's header, fields and padding, as a JVM lays them out.",
        footer = {
            "%nExamples:",
            "  tenure layout java.util.HashMap.Node --compare",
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
