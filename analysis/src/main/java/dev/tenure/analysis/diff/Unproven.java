package dev.tenure.analysis.diff;

import dev.tenure.analysis.site.Fates;
import dev.tenure.analysis.site.OldDeaths;

/** The part of a site's live bytes that is a guess, as the last collection did not look at old. */
final class Unproven {
    private double countedLive;
    private double countedDead;
    private OldDeaths deaths = OldDeaths.NONE;

    void add(OldDeaths ofSite) {
        deaths = deaths.plus(ofSite);
    }

    void add(Fates fates, int sample, long weight) {
        if (fates.isUnproven(sample)) {
            double share = fates.shareLive(sample);
            countedLive += share * weight;
            countedDead += (1 - share) * weight;
        }
    }

    /**
     * By how much this side may seem to hold more than the other while it does not. Objects in old are believed alive
     * only as far as old collections found the site's others so, in both recordings; and a guess may be off by its size.
     */
    double excessOver(Unproven other) {
        double distrust = Math.max(deaths.distrust(), other.deaths.provenDistrust());
        return distrust * countedLive + Math.min(other.countedDead, other.countedLive);
    }
}
