package dev.tenure.cli.text;

import java.io.Console;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A page of terminal text: the answer, then tables, then the next command. All that is added is made printable, so
 * a name from the target cannot move the cursor or forge a line.
 */
public final class Text {
    public static final int WIDTH = 100;

    private static final Pattern PLAIN_WORD = Pattern.compile("[\\w@%+=:,./-]+");
    private static final boolean TERMINAL = isTerminal(System.console());

    private final StringBuilder page = new StringBuilder();
    private final boolean styled =
            TERMINAL && System.getenv().getOrDefault("NO_COLOR", "").isEmpty();

    /** Adds a paragraph, wrapped to the width. */
    public Text paragraph(String words) {
        gap();
        return wrapped("", "", words);
    }

    /** Adds a wrapped item of a list. */
    public Text bullet(String words) {
        return wrapped("- ", "  ", words);
    }

    public Text heading(String title) {
        gap();
        page.append(styled ? "\u001b[1m" + printable(title) + "\u001b[0m" : printable(title));
        page.append('\n');
        return this;
    }

    /** Adds one line as it is. */
    public Text line(String line) {
        page.append(printable(line).stripTrailing()).append('\n');
        return this;
    }

    public Text table(Table table) {
        table.lines().forEach(this::line);
        return this;
    }

    /** Leaves one empty line, except at the top of the page. */
    public Text gap() {
        if (!page.isEmpty() && page.lastIndexOf("\n\n") != page.length() - 2) {
            page.append('\n');
        }
        return this;
    }

    /** Suggests the next command; the arguments follow {@code tenure}. */
    public Text next(String purpose, String... arguments) {
        return paragraph(purpose + ":").line("  tenure " + command(List.of(arguments)));
    }

    /** Suggests a command on some files. */
    public Text next(String purpose, String command, List<Path> files, String... options) {
        return paragraph(purpose + ":").command(command, files, options);
    }

    /** Adds a line with a command on some files. */
    public Text command(String name, List<Path> files, String... options) {
        Stream<String> words = Stream.concat(Stream.of(name), files.stream().map(Path::toString));
        return line(
                "  tenure " + command(Stream.concat(words, Stream.of(options)).toList()));
    }

    /** Adds words wrapped to the width, behind one prefix on the first line and another on the rest. */
    public Text wrapped(String first, String indent, String words) {
        StringBuilder line = new StringBuilder(first);
        boolean empty = true;
        for (String word : printable(words).split(" ", -1)) {
            if (!empty && line.length() + 1 + word.length() > WIDTH) {
                line(line.toString());
                line = new StringBuilder(indent);
                empty = true;
            }
            line.append(empty ? "" : " ").append(word);
            empty = false;
        }
        return line(line.toString());
    }

    public void print() {
        System.out.print(page);
        System.out.flush();
    }

    @Override
    public String toString() {
        return page.toString();
    }

    /** Joins words into a command that a POSIX shell reads back as the same words. */
    public static String command(List<String> words) {
        return words.stream()
                .map(word -> PLAIN_WORD.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'")
                .collect(Collectors.joining(" "));
    }

    /** Spells out the characters that a terminal would obey or hide. */
    public static String printable(String text) {
        StringBuilder result = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            switch (Character.getType(c)) {
                case Character.CONTROL, Character.FORMAT, Character.LINE_SEPARATOR, Character.PARAGRAPH_SEPARATOR ->
                    result.append(String.format("\\u%04x", (int) c));
                default -> result.append(c);
            }
        }
        return result.toString();
    }

    public static boolean onTerminal() {
        return TERMINAL;
    }

    /** JDK 22 to 24 have a console even when output is redirected. */
    @SuppressWarnings("SystemConsoleNull")
    private static boolean isTerminal(@Nullable Console console) {
        try {
            return console != null
                    && (Runtime.version().feature() < 22
                            || (Boolean) Console.class.getMethod("isTerminal").invoke(console));
        } catch (ReflectiveOperationException e) {
            return false;
        }
    }
}
