package dev.tenure.analysis.run;

import dev.tenure.recording.event.Frame;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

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
    public record Key(String type, Frame frame, Frame caller) {}

    /** For a JVM that keeps no stacks, as with {@code -XX:-StackTraceInThrowable}. */
    private static final Frame NO_FRAME = new Frame("", "(no stack)", "unknown", -1);

    private final List<Key> keys = new ArrayList<>();
    private final int[] siteOfSample;
    private final int[][] samplesOfSite;

    public SiteIndex(Recording recording) {
        SampleTable samples = recording.samples();
        Symbols symbols = recording.symbols();
        siteOfSample = new int[samples.count()];
        Map<Key, Integer> numbers = new HashMap<>();
        // A stack nearly always allocates one type, so remembering its last saves making the key.
        int[] lastType = new int[symbols.stacks().size()];
        int[] lastSite = new int[lastType.length];
        Arrays.fill(lastType, -1);
        for (int sample = 0; sample < siteOfSample.length; sample++) {
            int stack = samples.stack(sample);
            if (lastType[stack] != samples.type(sample)) {
                Key key = key(symbols, samples.type(sample), stack);
                if (numbers.putIfAbsent(key, keys.size()) == null) {
                    keys.add(key);
                }
                lastType[stack] = samples.type(sample);
                lastSite[stack] = Objects.requireNonNull(numbers.get(key));
            }
            siteOfSample[sample] = lastSite[stack];
        }
        int[] sizes = new int[keys.size()];
        for (int site : siteOfSample) {
            sizes[site]++;
        }
        samplesOfSite = new int[sizes.length][];
        Arrays.setAll(samplesOfSite, site -> new int[sizes[site]]);
        for (int sample = siteOfSample.length - 1; sample >= 0; sample--) {
            samplesOfSite[siteOfSample[sample]][--sizes[siteOfSample[sample]]] = sample;
        }
    }

    public int count() {
        return keys.size();
    }

    public Key key(int site) {
        return keys.get(site);
    }

    public int of(int sample) {
        return siteOfSample[sample];
    }

    /** In order. The array must not be written to. */
    public int[] samples(int site) {
        return samplesOfSite[site];
    }

    private static Key key(Symbols symbols, int type, int stack) {
        int[] frames = symbols.stacks().get(stack).frames();
        Frame top = frames.length == 0 ? NO_FRAME : symbols.frames().get(frames[0]);
        for (int id : frames) {
            Frame frame = symbols.frames().get(id);
            if (!frame.isLibrary()) {
                return new Key(symbols.type(type), top, frame);
            }
        }
        return new Key(symbols.type(type), top, top);
    }
}
