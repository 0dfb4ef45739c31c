package dev.tenure.analysis.leaks;

import dev.tenure.analysis.run.SampleTable;
import dev.tenure.analysis.site.Measure;
import dev.tenure.analysis.site.Site;
import dev.tenure.analysis.site.Sites;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Something that grew during a recording, and what to make of that.
 *
 * @param site for the heap, where the objects come from; for the other kinds, the sampled site that goes with them
 * @param subject the type of the loaders, with a class that they define; otherwise empty
 * @param held what the last old collection left; where none tells, what has not been seen to die
 * @param spread how far the pace may be from that, as a share of it
 * @param oldCollections how many the older half of its objects outlived
 * @param timeLeft null if there is no limit, or no leak
 */
public record Finding(
        Kind kind,
        Reason reason,
        @Nullable Site site,
        String subject,
        Amount held,
        Amount perMinute,
        double spread,
        int oldCollections,
        @Nullable TimeLeft timeLeft) {

    /** Bytes, and the objects, loaders, buffers or threads that they belong to. A thread's are its reserved stack. */
    public record Amount(double bytes, double count) {
        Amount times(double factor) {
            return new Amount(bytes * factor, count * factor);
        }
    }

    public enum Kind {
        HEAP,
        CLASS_LOADER,
        DIRECT_BUFFER,
        THREAD;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    public enum Reason {
        /** It outlives old collections, and grows as fast at the end as before. */
        KEEPS_GROWING(Verdict.LEAK),
        /** The JVM ran out of heap, and no site held more of it. */
        FILLED_THE_HEAP(Verdict.LEAK),
        /** No old collection came, or none late enough, to show whether it is garbage. */
        NOT_COLLECTED_YET(Verdict.NOT_ENOUGH_EVIDENCE),
        /** It outlives old collections, but its trend is not clear yet. */
        TOO_SHORT(Verdict.NOT_ENOUGH_EVIDENCE),
        /** It grows ever more slowly, or has stopped. */
        LEVELS_OFF(Verdict.NO_LEAK),
        /** It grows only as fast as other objects die. */
        REPLACES_OTHERS(Verdict.NO_LEAK),
        /** It piles up in old, and old collections free it. */
        GARBAGE(Verdict.NO_LEAK);

        private final Verdict verdict;

        Reason(Verdict verdict) {
            this.verdict = verdict;
        }

        public Verdict verdict() {
            return verdict;
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /** For a site in the heap, which holds these samples. */
    static Finding ofSite(
            Evidence evidence,
            Reason reason,
            int site,
            int[] held,
            double bytesPerMinute,
            double spread,
            int outlived) {
        SampleTable samples = evidence.run().recording().samples();
        double objects = Arrays.stream(held)
                .mapToDouble(sample -> (double) samples.weight(sample) / samples.size(sample))
                .sum();
        Amount amount = new Amount(evidence.bytes(held), objects);
        return new Finding(
                Kind.HEAP,
                reason,
                Sites.one(evidence.run(), Measure.LIVE, site),
                "",
                amount,
                amount.times(bytesPerMinute / Math.max(1, amount.bytes())),
                spread,
                outlived,
                null);
    }

    Finding withTimeLeft(@Nullable TimeLeft left) {
        return new Finding(kind, reason, site, subject, held, perMinute, spread, oldCollections, left);
    }
}
