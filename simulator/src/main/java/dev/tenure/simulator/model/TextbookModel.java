package dev.tenure.simulator.model;

import dev.tenure.simulator.Rule;
import dev.tenure.simulator.SimulatedCollection.Kind;
import dev.tenure.simulator.SimulatedCollection.Trigger;
import dev.tenure.simulator.flags.Settings;
import dev.tenure.simulator.flags.Textbook;
import dev.tenure.simulator.model.YoungGeneration.Scavenge;
import dev.tenure.simulator.trace.Trace;

/**
 * The heap of the tutorials: old is twice young, young is split 8:1:1, and nothing is resized. An object is promoted at
 * age 15 or when survivor space overflows, one that eden cannot hold goes straight to old, and a full collection comes
 * when old is full.
 */
final class TextbookModel extends ContiguousModel {
    TextbookModel(Trace trace, ModelOptions options) {
        super(trace, withTextbookSizes(options));
    }

    private static ModelOptions withTextbookSizes(ModelOptions options) {
        Settings real = options.settings();
        return options.withSettings(Textbook.settings(real, real.sizes().maxHeap()));
    }

    @Override
    boolean bypassesEden(long bytes) {
        return bytes > edenCapacity;
    }

    @Override
    void collect(Trigger trigger, long request) {
        if (!bypassesEden(request)) {
            ledger.begin(Kind.YOUNG, trigger, spaces());
            Scavenge result = scavenge(AgeTable.MAX_AGE, survivorCapacity);
            double work = withFirstTouch(result.work());
            endPause(costs.youngMillis(work), work, threshold);
            if (result.strandedBytes() == 0) {
                return;
            }
            ledger.cite(Rule.PROMOTION_FAILURE);
        }
        fullCollection(trigger, true);
    }

    @Override
    void fullCollection(Trigger trigger, boolean maximal) {
        ledger.begin(Kind.FULL, trigger, spaces());
        double work = compact(0, old.capacity);
        endPause(costs.fullMillis(work), work, threshold);
    }
}
