package dev.tenure.lab.bench;

import dev.tenure.analysis.gclog.GcLog;
import dev.tenure.analysis.history.GcEvent;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** A process that has ended, and its lines of {@code name: value}. */
public record Run(List<String> command, Path directory, int exitCode, String output) {
    static final String GC_LOG = "gc.log";

    private static final Pattern REFUSAL = Pattern.compile("Unrecognized (?:VM option '|option: )([^'\\s]+)");

    public List<String> all(String name) {
        String prefix = name + ": ";
        return output.lines()
                .filter(line -> line.startsWith(prefix))
                .map(line -> line.substring(prefix.length()))
                .toList();
    }

    /** The last value of that name. */
    public String text(String name) {
        List<String> values = all(name);
        if (values.isEmpty()) {
            throw new ExperimentFailure("the program did not print '" + name + "'. Run it by hand to see why.");
        }
        return values.get(values.size() - 1);
    }

    public boolean is(String name, String value) {
        return text(name).equals(value);
    }

    public boolean yes(String name) {
        return is(name, "true");
    }

    public double decimal(String name) {
        try {
            return Double.parseDouble(text(name));
        } catch (NumberFormatException e) {
            throw new NotApplicable("This JVM gives no figure for " + name + ".");
        }
    }

    public long number(String name) {
        return (long) decimal(name);
    }

    /** Bytes as megabytes. */
    public double mb(String name) {
        return decimal(name) / (1 << 20);
    }

    /** The pauses in the GC log of a run from {@link Bench#logged}. */
    public List<GcEvent> pauses() {
        List<GcEvent> events = new ArrayList<>();
        GcLog.read(List.of(directory.resolve(GC_LOG)), events::add);
        return events.stream().filter(event -> event.kind().isPause()).toList();
    }

    /** The flag for which the JVM would not start, as it knows no such flag. */
    Optional<String> refusedFlag() {
        return REFUSAL.matcher(exitCode == 0 ? "" : output)
                .results()
                .findFirst()
                .map(match -> match.group(1));
    }

    /** The lines that best say why it failed. */
    String complaint() {
        List<String> lines = output.lines()
                .filter(line ->
                        !line.matches("[\\s#]*|\\s+at .*|Error: (Could not create|A fatal).*|.*(WARNING|warning).*"))
                .filter(line -> !line.matches("(?!Error)[\\w\\[\\]() -]+: .*") || line.matches("(Unrec|Inv).*"))
                .limit(2)
                .map(line -> line.strip().replaceFirst("\\.$", ""))
                .toList();
        return lines.isEmpty() ? "it printed no reason" : String.join(". ", lines);
    }
}
