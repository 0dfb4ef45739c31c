package dev.tenure.cli.objects;

import dev.tenure.cli.Output;
import dev.tenure.inspector.classpath.ClassFile;
import dev.tenure.inspector.classpath.ClassPath;
import dev.tenure.inspector.frames.Frames;
import dev.tenure.inspector.frames.MethodFrame;
import dev.tenure.inspector.frames.StackModel;
import dev.tenure.inspector.scratch.ScratchJvm;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Shows a method's local slots, operand stack, calls and frame size, and how deep it can recurse.",
        footer = {
            "%nExamples:",
            "  tenure frames com.shop.Parser --cp app.jar",
            "  tenure frames 'com.shop.Parser#parse' --cp app.jar --xss 256k"
        })
final class FramesCommand implements Runnable {
    @Parameters(index = "0", paramLabel = "CLASS[#METHOD]", description = "A class for a summary, a method for all.")
    private String name = "";

    @Parameters(index = "1..*", paramLabel = "JVM-FLAGS", description = "After --, flags for the JVM that measures.")
    private List<String> flags = new ArrayList<>();

    @Mixin
    private ClassSource source = new ClassSource();

    @Option(names = "--xss", paramLabel = "SIZE", description = "The size of the stack, as -Xss takes it.")
    private @Nullable String stackSize;

    @Mixin
    private Output output = new Output();

    private record Document(String type, StackModel stack, List<MethodFrame> methods) {}

    @Override
    public void run() {
        ScratchJvm jvm = source.jvm(flags).with(stackSize == null ? List.of() : List.of("-Xss" + stackSize));
        String[] parts = name.split("#", 2);
        String method = parts.length == 2 ? parts[1] : null;
        CompletableFuture<StackModel> measuring = CompletableFuture.supplyAsync(() -> StackModel.measure(jvm));
        ClassFile file;
        Function<StackModel, List<MethodFrame>> analysed;
        try (ClassPath classPath = source.open(jvm)) {
            file = classPath.named(parts[0]);
            analysed = Frames.analyse(file, method);
        } finally {
            // Whatever happened, the scratch JVM must end, and its directory go.
            measuring.handle((measured, failure) -> true).join();
        }
        StackModel stack = result(measuring);
        List<MethodFrame> frames = analysed.apply(stack);
        output.print(() -> new Document(file.name(), stack, frames), text -> {
            String xss = jvm.flags().stream()
                    .filter(flag -> flag.startsWith("-Xss") || flag.startsWith("-XX:ThreadStackSize"))
                    .reduce("the default stack", (earlier, later) -> later);
            FramesText page = new FramesText(text, file.name(), stack, xss);
            if (method == null) {
                page.summary(frames);
            } else {
                frames.forEach(page::detail);
            }
            page.caveat();
            ClassSource.notePassedOver(text, jvm);
            if (method == null) {
                frames.stream()
                        .max(Comparator.comparing(MethodFrame::recursive).thenComparing(MethodFrame::frameBytes))
                        .ifPresent(largest -> text.next(
                                "See a method's slots, calls and operand stack",
                                source.repeat(jvm, "frames", file.name() + "#" + largest.name())));
            }
        });
    }

    private static StackModel result(CompletableFuture<StackModel> measuring) {
        try {
            return measuring.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }
}
