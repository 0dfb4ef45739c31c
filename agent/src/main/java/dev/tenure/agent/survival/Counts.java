package dev.tenure.agent.survival;

import dev.tenure.agent.jvm.CollectorBeans;

/** The collections so far. */
record Counts(int young, int full) {
    static Counts of(CollectorBeans collectors) {
        while (true) {
            Counts counts = new Counts(collectors.young(), collectors.full());
            // One pause may hold a young and a full collection.
            if (counts.young == collectors.young()) {
                return counts;
            }
        }
    }

    /** The number of the last collection. */
    int number() {
        return young + full;
    }

    boolean areCurrent(CollectorBeans collectors) {
        return young == collectors.young() && full == collectors.full();
    }
}
