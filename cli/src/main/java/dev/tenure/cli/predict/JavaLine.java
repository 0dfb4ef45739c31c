package dev.tenure.cli.predict;

import dev.tenure.cli.record.Launch;
import dev.tenure.simulator.flags.Flags;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * The words after {@code --}: JVM flags, then perhaps a whole java command.
 *
 * @param flags the memory flags among them all; those before the command win
 * @param launcher the command up to {@code java}; empty if there is none
 * @param arguments the rest of the command, without its memory flags
 */
record JavaLine(Flags flags, List<String> launcher, List<String> arguments) {
    private static final Set<String> END_OF_OPTIONS = Set.of("-jar", "-m", "--module");
    private static final Set<String> TAKE_A_VALUE = Set.of(
            "-cp",
            "-classpath",
            "--class-path",
            "-p",
            "--module-path",
            "--upgrade-module-path",
            "--add-modules",
            "--limit-modules",
            "--add-opens",
            "--add-exports",
            "--add-reads",
            "--patch-module",
            "--enable-native-access",
            "--source");

    static JavaLine parse(List<String> words) {
        int java = 0;
        while (java < words.size() && !Launch.isJava(words.get(java))) {
            java++;
        }
        int separator = words.subList(0, java).indexOf("--");
        int start = separator < 0 || java == words.size() ? java : separator + 1;
        // A quoted $JAVA_OPTS arrives as one word.
        Flags given =
                Flags.parse(List.of(String.join(" ", words.subList(0, start)).split("\\s+")));
        if (java == words.size()) {
            return new JavaLine(given, List.of(), List.of());
        }
        List<String> own = new ArrayList<>();
        List<String> arguments = new ArrayList<>();
        boolean options = true;
        for (int i = java + 1; i < words.size(); i++) {
            String word = words.get(i);
            options &= !END_OF_OPTIONS.contains(word)
                    && (word.startsWith("-") || word.startsWith("@") || TAKE_A_VALUE.contains(words.get(i - 1)));
            (options && !Flags.of(word).words().isEmpty() ? own : arguments).add(word);
        }
        return new JavaLine(Flags.parse(own).replacedBy(given), words.subList(start, java + 1), arguments);
    }

    /** The command with these JVM options first. */
    List<String> command(List<String> options) {
        List<String> command = new ArrayList<>(launcher);
        command.addAll(options);
        command.addAll(arguments);
        return command;
    }
}
