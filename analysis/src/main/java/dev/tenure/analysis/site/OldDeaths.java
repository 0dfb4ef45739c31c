package dev.tenure.analysis.site;

import dev.tenure.analysis.run.SampleTable;

/**
 * What collections of old found of some samples that were in it.
 *
 * @param judged how many they found alive or dead
 */
public record OldDeaths(int judged, int died) {
    public static final OldDeaths NONE = new OldDeaths(0, 0);

    static OldDeaths of(SampleTable samples, int[] group) {
        int judged = 0;
        int died = 0;
        for (int sample : group) {
            boolean dead = samples.deadBy(sample) != SampleTable.NEVER;
            int inOld = samples.isHumongous(sample) ? samples.bornAfter(sample) : samples.promotedAt(sample);
            if (inOld != SampleTable.NEVER && (dead || samples.aliveAt(sample) > inOld)) {
                judged++;
                died += dead ? 1 : 0;
            }
        }
        return new OldDeaths(judged, died);
    }

    public OldDeaths plus(OldDeaths other) {
        return new OldDeaths(judged + other.judged, died + other.died);
    }

    /** How little to believe, from 0 to 1, that their like in old are still alive. It is 1 if none was judged. */
    public double distrust() {
        return distrust(died + 1);
    }

    /** As {@link #distrust()}, but by the deaths seen alone, so 0 if none was judged. */
    public double provenDistrust() {
        return distrust(died);
    }

    private double distrust(int deaths) {
        return Math.min(1, 2.0 * deaths / (judged + 1));
    }
}
