package dev.tenure.inspector.launch;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A command that runs {@code java}, in its three parts. This class alone knows the syntax of that launcher's options.
 *
 * @param launcher the words up to and including {@code java}, as a wrapper such as {@code env} may come first
 * @param options the JVM's options, with their values
 * @param program the rest, from the main class, {@code -jar} or {@code --module} on
 */
public record JavaCommand(List<String> launcher, List<String> options, List<String> program) {
    private static final Pattern JAVA = Pattern.compile("(?i)(.*[/\\\\])?javaw?(\\.exe)?");
    private static final Set<String> BEFORE_MAIN = Set.of("-jar", "-m", "--module");
    private static final Set<String> BEFORE_VALUE = Set.of(
            "-cp",
            "-classpath",
            "--class-path",
            "-p",
            "--module-path",
            "--upgrade-module-path",
            "--add-modules",
            "--limit-modules",
            "--add-exports",
            "--add-opens",
            "--add-reads",
            "--patch-module",
            "--enable-native-access",
            "--source");

    /** Empty if no word names java. */
    public static Optional<JavaCommand> parse(List<String> words) {
        for (int i = 0; i < words.size(); i++) {
            if (JAVA.matcher(words.get(i)).matches()) {
                int end = endOfOptions(words, i + 1);
                return Optional.of(new JavaCommand(
                        List.copyOf(words.subList(0, i + 1)),
                        List.copyOf(words.subList(i + 1, end)),
                        List.copyOf(words.subList(end, words.size()))));
            }
        }
        return Optional.empty();
    }

    private static int endOfOptions(List<String> words, int from) {
        int at = from;
        while (at < words.size() && isOption(words.get(at)) && !precedesMain(words.get(at))) {
            at += takesValue(words.get(at)) ? 2 : 1;
        }
        return Math.min(at, words.size());
    }

    /** Whether the word is an option, or names a file of options. */
    public static boolean isOption(String word) {
        return word.startsWith("-") || word.startsWith("@");
    }

    /** Whether this option says that the program is a jar or a module. */
    public static boolean precedesMain(String option) {
        return BEFORE_MAIN.contains(option);
    }

    /** Whether the next word is this option's value. */
    public static boolean takesValue(String option) {
        return BEFORE_VALUE.contains(option);
    }

    /** The whole command, with these options before its own. */
    public List<String> withFirst(List<String> first) {
        return Stream.of(launcher, first, options, program)
                .flatMap(List::stream)
                .toList();
    }
}
