package dev.tenure.agent.survival;

import java.lang.ref.PhantomReference;
import java.util.ArrayList;
import java.util.List;

/**
 * Empty references that are in the old generation already. G1's marking takes a young reference for a strong one, so a
 * new one to a sample that was just promoted would keep it alive, with all that it reaches.
 */
final class OldReferences {
    private static final int FEWEST = 512;
    private static final int MOST = 8_192;

    private final List<PhantomReference<Object>> ready = new ArrayList<>();
    private final List<PhantomReference<Object>> waiting = new ArrayList<>();
    private int asked;

    boolean isEmpty() {
        return ready.isEmpty();
    }

    /** If there is none, it is a young one, which the next collection promotes. */
    PhantomReference<Object> to(Object referent) {
        asked++;
        if (ready.isEmpty()) {
            return Ages.tenuredReference(referent);
        }
        PhantomReference<Object> reference = ready.remove(ready.size() - 1);
        Ages.aim(reference, referent);
        return reference;
    }

    /** A collection has promoted those that were waiting. */
    void collected() {
        ready.addAll(waiting);
        waiting.clear();
    }

    /** Makes enough for the next collection to promote twice as many samples as the last, and those that are young. */
    void restock(int youngSamples) {
        int wanted = Math.min(MOST, FEWEST + 2 * asked + youngSamples);
        while (ready.size() + waiting.size() < wanted) {
            waiting.add(Ages.tenuredReference(null));
        }
        asked = 0;
    }
}
