package dev.tenure.simulator.flags;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads one word of a java command line as the JVM does. */
final class FlagParser {
    private static final Pattern SHORT_FORM = Pattern.compile("-[Xx][Mm]([snxSNX])(.*)");
    private static final Pattern LONG_FORM = Pattern.compile("(-[Xx][Xx]?:|[Xx][Xx]:)([+-]?)([^=]*)(?:=(.*))?");
    private static final Pattern DECIMAL = Pattern.compile("\\d+(\\.\\d*)?");

    /** The flags for logging, and those of the collectors without a model, which the catalog leaves out. */
    private static final Pattern ELSEWHERE = Pattern.compile(
            "(Print|Trace|Verify|Log|Shenandoah|Z[A-Z]|Epsilon|JVMCI).*|.*(Verif|Summar|Print|Trace|CodeHeap).*");

    private static final Pattern ABOUT_MEMORY =
            Pattern.compile("Use\\w+GC|(G1|CMS)\\w+|\\w*(HeapSize|Survivor|Tenuring|NewSize|MaxRAM|Metaspace)\\w*");

    /** One memory flag's value, and the word that set it. A flag that no model obeys has the value NaN. */
    record Assignment(String name, double value, String word) {}

    private FlagParser() {}

    /** Returns nothing for a word that does not bear on memory. */
    static List<Assignment> parse(String word) {
        Matcher shortForm = SHORT_FORM.matcher(word);
        if (shortForm.matches()) {
            return shortForm(word, shortForm.group(1).toLowerCase(Locale.ROOT), shortForm.group(2));
        }
        if (word.matches("Xm[snx]\\d.*")) {
            throw misspelt(word, "-" + word);
        }
        Matcher longForm = LONG_FORM.matcher(word);
        if (!longForm.matches()) {
            return List.of();
        }
        String name = longForm.group(3);
        if (!FlagCatalog.isMemoryFlag(name) && Flag.named(name).isEmpty()) {
            checkSpelling(word, name);
            return List.of();
        }
        if (!word.startsWith("-XX:")) {
            throw misspelt(word, "-XX:" + word.substring(longForm.end(1)));
        }
        String text = longForm.group(4) == null ? "" : longForm.group(4);
        double value = Flag.named(name)
                .map(flag -> value(flag, word, longForm.group(2), text))
                .orElse(Double.NaN);
        return List.of(new Assignment(name, value, word));
    }

    private static void checkSpelling(String word, String name) {
        if (ELSEWHERE.matcher(name).matches()) {
            return;
        }
        FlagCatalog.nearest(name).ifPresent(right -> {
            throw misspelt(word, word.replace(name, right));
        });
        if (ABOUT_MEMORY.matcher(name).matches()) {
            throw new FlagException("The JVM would reject " + word + ", as it has no such flag. Leave it out.");
        }
    }

    private static List<Assignment> shortForm(String word, String letter, String size) {
        if (word.equals("-Xmixed")) {
            return List.of();
        }
        String right = "-Xm" + letter + ByteSize.withShortUnit(size.replaceFirst("^[=:]", ""));
        if (!right.equals(word) && ByteSize.parse(right.substring(4)).isPresent()) {
            throw misspelt(word, right);
        }
        double bytes = number(word, size);
        List<Flag> flags = switch (letter) {
            case "x" -> List.of(Flag.MaxHeapSize);
            case "s" -> List.of(Flag.InitialHeapSize, Flag.MinHeapSize);
            default -> List.of(Flag.NewSize, Flag.MaxNewSize);
        };
        return flags.stream()
                .map(flag -> new Assignment(flag.name(), bytes, word))
                .toList();
    }

    private static double value(Flag flag, String word, String sign, String text) {
        if (flag.type == Flag.Type.SWITCH) {
            if (sign.isEmpty() || word.contains("=")) {
                throw misspelt(word, "-XX:" + (text.equals("false") ? "-" : "+") + flag);
            }
            return sign.equals("+") ? 1 : 0;
        }
        if (!sign.isEmpty() || text.isEmpty()) {
            throw misspelt(word, "-XX:" + flag + "=" + (text.isEmpty() ? "VALUE" : text));
        }
        boolean decimal =
                flag.type == Flag.Type.DECIMAL_PERCENT && DECIMAL.matcher(text).matches();
        double value = decimal ? Double.parseDouble(text) : number(word, text);
        if (value < flag.type.min || value > flag.type.max) {
            String range = flag.type.max == Double.MAX_VALUE
                    ? "of at least " + (long) flag.type.min
                    : "from " + (long) flag.type.min + " to " + (long) flag.type.max;
            throw new FlagException("The JVM would reject " + word + ". Give it a value " + range + ".");
        }
        return value;
    }

    static double number(String word, String text) {
        return ByteSize.parse(text)
                .orElseThrow(() -> new FlagException("The JVM would reject " + word
                        + ". Write a whole number, with k, m or g after a size, as in 1536m."));
    }

    private static FlagException misspelt(String word, String right) {
        return new FlagException("The JVM would reject " + word + ". Did you mean " + right + "?");
    }
}
