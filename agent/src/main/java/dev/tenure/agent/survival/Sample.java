package dev.tenure.agent.survival;

import dev.tenure.agent.sampling.Birth;
import java.lang.ref.PhantomReference;
import org.jspecify.annotations.Nullable;

/** What is kept of a sampled object while it is followed. Young counts are as the young collector's MXBean's. */
final class Sample {
    final int kind;
    int id;

    /** The last collection known to have found it alive, or else the last one before its birth. */
    int aliveAt;

    @Nullable
    PhantomReference<Object> reference;

    /** The count of full collections at its birth. */
    int fullCount;

    /** The young count at which its age was 0. */
    int ageZero;

    /** The young count at which it was last seen to be young. */
    int youngAt;

    /** The young count at which its reference's age was 0. */
    int referenceAgeZero;

    /** The collection after which it was found in the old generation; -1 while it is young. */
    int oldSince = -1;

    boolean judged;

    // For a humongous array.
    long address;
    boolean primitive;

    // Until the tracker takes it from the nursery.
    @Nullable
    Birth birth;

    @Nullable
    Sample next;

    Sample(int kind) {
        this.kind = kind;
    }
}
