package dev.tenure.analysis.run;

import dev.tenure.recording.event.Pool;
import dev.tenure.recording.event.Start;
import dev.tenure.simulator.Spaces;
import java.util.List;

/** Knows which of a recording's memory pools is which. A pool that the collector lacks reads as empty. */
public final class Pools {
    private static final Pool NONE = new Pool(0, 0, 0);

    private final int eden;
    private final int survivor;
    private final int old;
    private final int metaspace;

    public Pools(Start start) {
        eden = index(start, "Eden", "Young Generation", "Young Gen");
        survivor = index(start, "Survivor");
        old = index(start, "Tenured", "Old Gen", "ZHeap", "Shenandoah", "Epsilon");
        metaspace = index(start, "Metaspace");
    }

    /** Under a collector without generations, the whole heap counts as old. */
    public Spaces spaces(List<Pool> pools) {
        Pool young = at(pools, eden);
        Pool from = at(pools, survivor);
        Pool tenured = at(pools, old);
        return new Spaces(
                young.used(), young.committed(), from.used(), from.committed(), tenured.used(), tenured.committed());
    }

    /** Whether the heap's pools were all read. */
    public boolean areKnown(List<Pool> pools) {
        return !pools.isEmpty()
                && at(pools, eden).used() >= 0
                && at(pools, survivor).used() >= 0
                && at(pools, old).used() >= 0;
    }

    public Pool old(List<Pool> pools) {
        return at(pools, old);
    }

    /** It includes the compressed class space. */
    public Pool metaspace(List<Pool> pools) {
        return at(pools, metaspace);
    }

    private static Pool at(List<Pool> pools, int index) {
        if (index < 0) {
            return NONE;
        }
        return index < pools.size() ? pools.get(index) : Pool.UNKNOWN;
    }

    private static int index(Start start, String... words) {
        for (String word : words) {
            for (int i = 0; i < start.pools().size(); i++) {
                if (start.pools().get(i).contains(word)) {
                    return i;
                }
            }
        }
        return -1;
    }
}
