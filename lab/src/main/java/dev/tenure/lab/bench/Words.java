package dev.tenure.lab.bench;

import dev.tenure.simulator.flags.Flags;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The JVM flags and the program's arguments of one run, built up in layers. */
public record Words(List<String> flags, List<String> arguments) {
    public static final Words NONE = new Words(List.of(), List.of());

    private static final Pattern MODE = Pattern.compile("-X(int|mixed|comp)");

    /** Splits at spaces. What begins with a dash is a flag. */
    public static Words of(String text) {
        List<String> words =
                Stream.of(text.split(" ", -1)).filter(word -> !word.isEmpty()).toList();
        return new Words(
                words.stream().filter(word -> word.startsWith("-")).toList(),
                words.stream().filter(word -> !word.startsWith("-")).toList());
    }

    /** These words with others on top. A flag takes the place of its counterpart, and a collector of the collector. */
    public Words under(Words top) {
        List<String> memory =
                Flags.readable(flags).replacedBy(Flags.readable(top.flags)).words();
        List<String> merged = new ArrayList<>(flags);
        merged.removeIf(word -> isMemoryFlag(word)
                ? !memory.contains(word) || top.flags.contains(word)
                : top.flags.stream().anyMatch(other -> subject(other).equals(subject(word))));
        merged.addAll(top.flags);
        memory.stream().filter(word -> !merged.contains(word)).forEach(merged::add);
        return new Words(List.copyOf(merged), top.arguments.isEmpty() ? arguments : top.arguments);
    }

    private static boolean isMemoryFlag(String word) {
        return !Flags.readable(List.of(word)).words().isEmpty();
    }

    /** What a flag sets, without the value. */
    private static String subject(String word) {
        if (word.startsWith("-Xss") || MODE.matcher(word).matches()) {
            return word.startsWith("-Xss") ? "stack size" : "mode";
        }
        return word.startsWith("-XX:CompileCommand") ? word : word.replaceFirst("^-XX:[+-]?(\\w+).*", "$1");
    }
}
