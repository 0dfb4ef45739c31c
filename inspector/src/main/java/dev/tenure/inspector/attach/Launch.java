package dev.tenure.inspector.attach;

import dev.tenure.inspector.launch.JavaCommand;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * How a JVM was started, read from outside it.
 *
 * @param options the JVM's options from all sources, in the order in which it applies them
 * @param main the main class, jar, module or source file; empty when unknown
 * @param arguments the program's own, which may hold secrets
 */
public record Launch(List<Option> options, String main, List<String> arguments) {
    public record Option(String text, boolean fromEnvironment) {}

    private static final long LARGEST_OPTIONS_FILE = 1 << 20;
    /** A quote lasts to its twin or to the end of the line, and a backslash within it takes the next character. */
    private static final String QUOTED = "(?<quote>[\"'])(?:\\\\(?:\\r\\n|(?s:.))|(?!\\k<quote>).)*+\\k<quote>?";

    private static final Pattern WORD = Pattern.compile("#.*|((?:[^\\s\"']++|" + QUOTED + ")++)");

    static Launch of(Proc proc, Counters counters) {
        List<String> command = List.of(proc.read("cmdline").split("\0", 0));
        List<String> environment = List.of(proc.read("environ").split("\0", 0));
        boolean byLauncher = command.get(0).equals("java") || command.get(0).endsWith("/java");
        if (counters.shared() && !byLauncher) {
            // Another launcher's arguments mean what it likes, but the JVM tells what it was given.
            command = new ArrayList<>(List.of("java"));
            command.addAll(Stream.of(counters.text("java.rt.vmArgs").split(" ", 0))
                    .filter(word -> word.startsWith("-"))
                    .toList());
            command.addAll(List.of(counters.text("sun.rt.javaCommand").split(" ", 0)));
        } else if (!byLauncher) {
            Launch guess = parse(command, environment, name -> optionsFile(proc, name));
            return new Launch(guess.options, proc.name(), command.subList(1, command.size()));
        }
        return parse(command, environment, name -> optionsFile(proc, name));
    }

    static Launch parse(List<String> command, List<String> environment, UnaryOperator<String> files) {
        List<Option> options = new ArrayList<>();
        for (String variable : List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS")) {
            takeOptions(new ArrayDeque<>(variable(environment, variable)), true, files, options);
        }
        Deque<String> rest = new ArrayDeque<>(command.subList(1, command.size()));
        takeOptions(rest, false, files, options);
        takeOptions(new ArrayDeque<>(variable(environment, "_JAVA_OPTIONS")), true, files, options);
        String main = rest.isEmpty() ? "" : rest.remove();
        return new Launch(List.copyOf(options), main, List.copyOf(rest));
    }

    /** Moves the leading options out of the words, and leaves the main class first. */
    private static void takeOptions(
            Deque<String> words, boolean fromEnvironment, UnaryOperator<String> files, List<Option> options) {
        while (!words.isEmpty() && JavaCommand.isOption(words.element())) {
            String word = words.remove();
            String value = word.substring(word.indexOf('=') + 1);
            if (JavaCommand.precedesMain(word)) {
                continue;
            }
            if (word.startsWith("--module=")) {
                words.push(value);
            } else if (word.startsWith("@")) {
                List<String> inFile = words(files.apply(word.substring(1)));
                if (inFile.isEmpty()) {
                    // The lost file may have named the main class, so what follows may be a secret argument.
                    words.removeIf(later -> !later.startsWith("-X"));
                }
                for (int i = inFile.size() - 1; i >= 0; i--) {
                    if (!inFile.get(i).startsWith("@")) {
                        words.push(inFile.get(i));
                    }
                }
            } else if (word.startsWith("-XX:VMOptionsFile=") || word.startsWith("-XX:Flags=")) {
                String prefix = word.startsWith("-XX:Flags=") ? "-XX:" : "";
                words(files.apply(value)).forEach(text -> options.add(new Option(prefix + text, fromEnvironment)));
            } else {
                boolean hasValue = JavaCommand.takesValue(word) && !words.isEmpty();
                options.add(new Option(hasValue ? word + "=" + words.remove() : word, fromEnvironment));
            }
        }
    }

    private static List<String> variable(List<String> environment, String name) {
        for (String entry : environment) {
            if (entry.startsWith(name + "=")) {
                return words(entry.substring(name.length() + 1));
            }
        }
        return List.of();
    }

    private static List<String> words(String text) {
        List<String> words = new ArrayList<>();
        for (Matcher word = WORD.matcher(text); word.find(); ) {
            if (word.group(1) != null) {
                words.add(word.group(1).replace("\"", "").replace("'", ""));
            }
        }
        return words;
    }

    private static String optionsFile(Proc proc, String name) {
        try {
            Path file = proc.resolve(name);
            return Files.isRegularFile(file) && file.toFile().length() < LARGEST_OPTIONS_FILE ? Proc.text(file) : "";
        } catch (InvalidPathException e) {
            return "";
        }
    }

    /** Whether the last mention of this {@code -XX} switch turns it on. */
    public boolean enables(String flag) {
        boolean on = false;
        for (Option option : options) {
            on = option.text.equals("-XX:+" + flag) || (on && !option.text.equals("-XX:-" + flag));
        }
        return on;
    }
}
