package dev.tenure.analysis.run;

import dev.tenure.recording.event.Promotion;
import org.jspecify.annotations.Nullable;

/** Corrects what a recording says of its samples, in a copy. Most recordings need none, so it copies only on demand. */
public final class SampleRevision {
    private Recording base;
    private @Nullable SampleTable copy;

    public SampleRevision(Recording recording) {
        base = recording;
    }

    /** Takes back that the sample was seen after its birth. */
    public void forgetSightings(int sample) {
        writable().forgetSightings(sample);
    }

    /** Takes back that the sample got to old: it was dead by then. */
    public void forgetPromotion(int sample) {
        writable().forgetPromotion(sample);
    }

    void replacePromotion(Promotion promotion) {
        writable().add(promotion);
    }

    /** The recording with the corrections so far. Later ones do not change it. */
    public Recording recording() {
        if (copy != null) {
            base = new Recording(
                    base.name(),
                    base.start(),
                    base.symbols(),
                    copy,
                    base.collections(),
                    base.usages(),
                    base.end(),
                    base.others());
            copy = null;
        }
        return base;
    }

    private SampleTable writable() {
        if (copy == null) {
            copy = new SampleTable(base.samples());
        }
        return copy;
    }
}
