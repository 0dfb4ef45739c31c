package dev.tenure.cli.predict;

import dev.tenure.inspector.launch.JavaCommand;
import dev.tenure.simulator.flags.Flags;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The words after {@code --}: JVM flags, then perhaps a whole java command.
 *
 * @param flags the memory flags among them all; those before the command win
 * @param command without its memory flags; null if there is none
 */
record JavaLine(Flags flags, @Nullable JavaCommand command) {
    static JavaLine parse(List<String> words) {
        JavaCommand java = JavaCommand.parse(words).orElse(null);
        if (java == null) {
            return new JavaLine(flags(words), null);
        }
        // The flags end at java itself, unless a second -- sets a wrapper apart from them.
        List<String> head = java.launcher();
        int separator = head.indexOf("--");
        int start = separator < 0 ? head.size() - 1 : separator + 1;
        Flags given = flags(head.subList(0, start));
        Map<Boolean, List<String>> aboutMemory = java.options().stream()
                .collect(Collectors.partitioningBy(
                        word -> !Flags.of(word).words().isEmpty()));
        return new JavaLine(
                Flags.parse(aboutMemory.getOrDefault(true, List.of())).replacedBy(given),
                new JavaCommand(
                        head.subList(start, head.size()), aboutMemory.getOrDefault(false, List.of()), java.program()));
    }

    /** A quoted $JAVA_OPTS arrives as one word. */
    private static Flags flags(List<String> words) {
        return Flags.parse(List.of(String.join(" ", words).split("\\s+")));
    }
}
