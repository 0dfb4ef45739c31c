package dev.tenure.analysis.site;

import dev.tenure.analysis.run.Recording;
import dev.tenure.analysis.run.SampleTable;
import dev.tenure.analysis.run.Symbols;
import java.time.Duration;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Narrows an analysis to some samples. A null or empty part lets all through.
 *
 * @param packages a sample passes if any frame of its stack is in one of these packages, or in one of these classes
 * @param threads a sample passes if its thread's name matches one of these, in which {@code *} is any text
 * @param from the earliest birth, in time since the recording began
 */
public record SampleFilter(
        List<String> packages,
        List<String> threads,
        @Nullable Duration from,
        @Nullable Duration to) {
    public static final SampleFilter ALL = new SampleFilter(List.of(), List.of(), null, null);

    public IntPredicate on(Recording recording) {
        if (equals(ALL)) {
            return sample -> true;
        }
        SampleTable samples = recording.samples();
        Symbols symbols = recording.symbols();
        BitSet frames = matching(
                symbols.frames().size(), id -> isWithin(symbols.frames().get(id).className()));
        BitSet stacks = matching(
                symbols.stacks().size(),
                id -> packages.isEmpty()
                        || Arrays.stream(symbols.stacks().get(id).frames()).anyMatch(frames::get));
        BitSet names = matching(
                symbols.names().size(),
                id -> threads.isEmpty() || threads.stream().anyMatch(glob -> matches(glob, symbols.thread(id))));
        long origin = recording.originMillis();
        long earliest = from == null ? Long.MIN_VALUE : origin + from.toMillis();
        long latest = to == null ? Long.MAX_VALUE : origin + to.toMillis();
        return sample -> stacks.get(samples.stack(sample))
                && names.get(samples.thread(sample))
                && samples.millis(sample) >= earliest
                && samples.millis(sample) < latest;
    }

    private boolean isWithin(String className) {
        for (String given : packages) {
            String name = given.replaceFirst("\\.?\\*?$", "");
            if (className.equals(name) || className.startsWith(name + ".") || className.startsWith(name + "$")) {
                return true;
            }
        }
        return false;
    }

    private static boolean matches(String glob, String name) {
        return Pattern.compile(Pattern.quote(glob).replace("*", "\\E.*\\Q"), Pattern.DOTALL)
                .matcher(name)
                .matches();
    }

    private static BitSet matching(int count, IntPredicate test) {
        BitSet passing = new BitSet();
        IntStream.range(0, count).filter(test).forEach(passing::set);
        return passing;
    }
}
