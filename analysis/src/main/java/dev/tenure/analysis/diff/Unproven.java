package dev.tenure.analysis.diff;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.run.SampleTable;

/** The part of a site's live bytes that is a guess, as the last collection did not look at old. */
final class Unproven {
    private double countedLive;
    private double countedDead;

    // The samples in old that an old collection has judged.
    private int judged;
    private int died;

    /** Takes all of a site's samples, before {@link #share} is asked of any. */
    void judge(SampleTable samples, int[] group) {
        for (int sample : group) {
            boolean dead = samples.deadBy(sample) != SampleTable.NEVER;
            int inOld = samples.isHumongous(sample) ? samples.bornAfter(sample) : samples.promotedAt(sample);
            if (inOld != SampleTable.NEVER && (dead || samples.aliveAt(sample) > inOld)) {
                judged++;
                died += dead ? 1 : 0;
            }
        }
    }

    /**
     * The share of a sample's weight that counts as live. The guess by its age falls with the time since the last old
     * collection, which differs from run to run. So it is raised as far as the site's others were found to live on.
     */
    double share(RecordedRun run, int sample, double guess) {
        SampleTable samples = run.recording().samples();
        int last = run.history().count();
        if (samples.deadBy(sample) != SampleTable.NEVER
                || samples.isEliminated(sample)
                || Math.max(samples.bornAfter(sample), samples.aliveAt(sample)) >= last) {
            return guess;
        }
        double share =
                samples.aliveAt(sample) > samples.bornAfter(sample) ? 1 - (1 - guess) * distrust(mortality()) : guess;
        countedLive += share * samples.weight(sample);
        countedDead += (1 - share) * samples.weight(sample);
        return share;
    }

    /**
     * By how much this side may seem to hold more than the other while it does not. Objects in old are believed alive
     * only as far as old collections found the site's others so, in both recordings; and a guess may be off by its size.
     */
    double excessOver(Unproven other) {
        double mortality = Math.max(mortality(), other.died / (other.judged + 1.0));
        return distrust(mortality) * countedLive + Math.min(other.countedDead, other.countedLive);
    }

    /** 1 if none was judged. */
    private double mortality() {
        return (died + 1.0) / (judged + 1);
    }

    private static double distrust(double mortality) {
        return Math.min(1, 2 * mortality);
    }
}
