package dev.tenure.analysis.run;

import dev.tenure.recording.event.Frame;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Numbers a recording's allocation sites. A site is a type, the frame that allocated it and the first frame outside
 * the JDK, since {@code Arrays.copyOf} alone tells nothing.
 */
public final class SiteIndex {
    /**
     * What identifies a site.
     *
     * @param caller the first frame outside the JDK; the allocating frame if the stack shows none
     */
    public record Key(String type, Frame frame, Frame caller) {
        /** The stack runs from the allocating frame outward. */
        public static Key of(String type, List<Frame> stack) {
            Frame top = stack.isEmpty() ? NO_FRAME : stack.get(0);
            for (Frame frame : stack) {
                if (!frame.isLibrary()) {
                    return new Key(type, top, frame);
                }
            }
            return new Key(type, top, top);
        }
    }

    /** For a JVM that keeps no stacks, as with {@code -XX:-StackTraceInThrowable}. */
    private static final Frame NO_FRAME = new Frame("", "(no stack)", "unknown", -1);

    private final List<Key> keys = new ArrayList<>();
    private final SampleTable samples;
    private final int[] siteOfOrigin;
    private final int[][] samplesOfSite;

    public SiteIndex(Recording recording) {
        samples = recording.samples();
        Origins origins = samples.origins();
        siteOfOrigin = new int[origins.count()];
        Map<Key, Integer> numbers = new HashMap<>();
        for (int origin = 0; origin < siteOfOrigin.length; origin++) {
            siteOfOrigin[origin] = numbers.computeIfAbsent(
                    key(recording.symbols(), origins.type(origin), origins.stack(origin)), key -> {
                        keys.add(key);
                        return keys.size() - 1;
                    });
        }
        int[] sizes = new int[keys.size()];
        for (int sample = 0; sample < samples.count(); sample++) {
            sizes[of(sample)]++;
        }
        samplesOfSite = new int[sizes.length][];
        Arrays.setAll(samplesOfSite, site -> new int[sizes[site]]);
        for (int sample = samples.count() - 1; sample >= 0; sample--) {
            samplesOfSite[of(sample)][--sizes[of(sample)]] = sample;
        }
    }

    public int count() {
        return keys.size();
    }

    public Key key(int site) {
        return keys.get(site);
    }

    public int of(int sample) {
        return siteOfOrigin[samples.origin(sample)];
    }

    public int ofOrigin(int origin) {
        return siteOfOrigin[origin];
    }

    /** In order. The array must not be written to. */
    public int[] samples(int site) {
        return samplesOfSite[site];
    }

    private static Key key(Symbols symbols, int type, int stack) {
        return Key.of(symbols.type(type), symbols.stack(stack));
    }
}
