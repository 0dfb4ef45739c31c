package dev.tenure.analysis;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** A series of any length, cut down to fit a chart: of each run of neighbours, the most notable one stays. */
public final class Thinned<T> {
    private final int limit;
    private final Comparator<? super T> notability;
    private final List<T> kept = new ArrayList<>();
    private long run = 1;
    private long seen;

    /** The limit is an even number. */
    public Thinned(int limit, Comparator<? super T> notability) {
        this.limit = limit;
        this.notability = notability;
    }

    public static <T> List<T> of(List<T> series, int limit, Comparator<? super T> notability) {
        Thinned<T> thinned = new Thinned<>(limit, notability);
        series.forEach(thinned::add);
        return thinned.items();
    }

    public void add(T item) {
        if (seen == run * limit) {
            for (int i = 0; i < limit / 2; i++) {
                kept.set(i, moreNotable(kept.get(2 * i), kept.get(2 * i + 1)));
            }
            kept.subList(limit / 2, limit).clear();
            run *= 2;
        }
        if (seen++ % run == 0) {
            kept.add(item);
        } else {
            int last = kept.size() - 1;
            kept.set(last, moreNotable(kept.get(last), item));
        }
    }

    private T moreNotable(T earlier, T later) {
        return notability.compare(later, earlier) > 0 ? later : earlier;
    }

    public List<T> items() {
        return List.copyOf(kept);
    }
}
