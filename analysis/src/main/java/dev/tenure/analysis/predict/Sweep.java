package dev.tenure.analysis.predict;

import dev.tenure.analysis.AnalysisException;
import dev.tenure.simulator.flags.Flags;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** One flag at several values: {@code -Xmn=32m..512m}, or {@code -XX:SurvivorRatio=2,4,8}. */
public record Sweep(List<String> words) {
    private static final Pattern FORM = Pattern.compile("(-Xm[snx])=?(\\d.*)|(-XX:\\w+=)(\\d.*)");
    private static final int STEPS = 8;
    private static final int MOST_VALUES = 64;

    public static Sweep parse(String text) {
        Matcher parts = FORM.matcher(text);
        if (!parts.matches()) {
            throw new AnalysisException("cannot sweep '" + text
                    + "'. Give a flag and its values, as in -Xmn=32m..512m or -XX:SurvivorRatio=2,4,8.");
        }
        int group = parts.group(1) != null ? 1 : 3;
        String flag = parts.group(group);
        String[] ends = parts.group(group + 1).split("\\.\\.", -1);
        List<String> values = ends.length == 2
                ? between(Flags.parseSize(ends[0]), Flags.parseSize(ends[1]))
                : List.of(parts.group(group + 1).split(",", -1));
        if (values.size() > MOST_VALUES) {
            throw new AnalysisException("a sweep takes at most " + MOST_VALUES + " values. Give fewer.");
        }
        List<String> words = values.stream().map(value -> flag + value).toList();
        if (Flags.parse(words).unmodelled().equals(Flags.parse(words))) {
            throw new AnalysisException("no model obeys " + flag.replace("=", "")
                    + ", so a sweep would show nothing. Try -Xmn, -Xmx or -XX:SurvivorRatio.");
        }
        return new Sweep(words);
    }

    /** In equal ratios over a wide range and in equal steps over a narrow one. Sizes are whole megabytes. */
    private static List<String> between(long one, long other) {
        long first = Math.min(one, other);
        long last = Math.max(one, other);
        long unit = last - first >= STEPS << 20 ? 1 << 20 : last - first >= STEPS << 10 ? 1 << 10 : 1;
        return IntStream.rangeClosed(0, STEPS)
                .mapToDouble(step -> (double) step / STEPS)
                .map(share -> first >= STEPS && last >= 4 * first
                        ? first * Math.pow((double) last / first, share)
                        : first + share * (last - first))
                .mapToLong(value -> Math.max(first, Math.round(value / unit) * unit))
                .distinct()
                .mapToObj(value -> unit == 1 ? Long.toString(value) : Flags.size(value))
                .toList();
    }
}
