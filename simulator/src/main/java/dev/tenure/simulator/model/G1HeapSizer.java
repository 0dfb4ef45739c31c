package dev.tenure.simulator.model;

import static dev.tenure.simulator.flags.Alignment.clamp;
import static dev.tenure.simulator.flags.Alignment.units;

import dev.tenure.simulator.flags.Flag;
import dev.tenure.simulator.flags.Flags;
import dev.tenure.simulator.flags.Settings;

/** Grows G1's heap when pauses take too much of the time, and resizes it by the free ratios after marking. */
final class G1HeapSizer {
    private static final int WINDOW = 10;
    private static final int PAUSES_TO_GROW = 4;
    private static final double GROWTH_SHARE = 0.2;

    private final Flags flags;
    private final int minRegions;
    private final int maxRegions;
    private final double goal;
    private final double[] pauses = new double[WINDOW];
    private final double[] ends = new double[WINDOW];
    private int count;
    private double lastShare;
    private double windowShare;
    private int over;
    private double overSum;
    private int sinceFirstOver;

    G1HeapSizer(Settings settings) {
        flags = settings.flags();
        minRegions = (int) (settings.sizes().minHeap() / settings.sizes().regionBytes());
        maxRegions = (int) (settings.sizes().maxHeap() / settings.sizes().regionBytes());
        goal = 1.0 / (1 + (flags.isSet(Flag.GCTimeRatio) ? flags.get(Flag.GCTimeRatio) : settings.jdk() == 8 ? 9 : 12));
    }

    void paused(double end, double millis) {
        double sum = millis - pauses[count % WINDOW];
        for (double pause : pauses) {
            sum += pause;
        }
        lastShare = millis / Math.max(1e-6, end - ends[(count + WINDOW - 1) % WINDOW]);
        windowShare = sum / Math.max(1e-6, end - ends[count % WINDOW]);
        pauses[count % WINDOW] = millis;
        ends[count++ % WINDOW] = end;
    }

    /** The committed regions after a young pause, judged by the pauses before it. */
    int afterYoung(int committed) {
        // A small heap grows more readily.
        double limit = 2 * committed <= maxRegions ? Math.max(0.01, goal * 2 * committed / maxRegions) : goal;
        if (lastShare > limit) {
            over++;
            overSum += lastShare;
        }
        boolean windowEnded = sinceFirstOver == WINDOW;
        boolean grows = committed < maxRegions && (over == PAUSES_TO_GROW || (windowEnded && windowShare > limit));
        double excess = ((windowEnded ? windowShare : overSum / Math.max(1, over)) - limit) / goal;
        sinceFirstOver += over > 0 ? 1 : 0;
        if (grows || windowEnded || committed == maxRegions) {
            over = 0;
            overSum = 0;
            sinceFirstOver = 0;
        }
        double scale = excess < 1 ? Math.max(0.2, excess) : Math.min(2, 1 + Math.max(0, excess - 1.5) / 2);
        double step = scale * Math.min(GROWTH_SHARE * (maxRegions - committed), committed);
        return grows ? Math.min(maxRegions, committed + (int) Math.ceil(step)) : committed;
    }

    /** The committed regions after Remark or a full collection. */
    int byFreeRatios(int committed, int used) {
        long least = units(100L * used, 100 - flags.get(Flag.MinHeapFreeRatio));
        long most = flags.get(Flag.MaxHeapFreeRatio) == 100
                ? maxRegions
                : units(100L * used, 100 - flags.get(Flag.MaxHeapFreeRatio));
        return (int) clamp(clamp(committed, least, most), minRegions, maxRegions);
    }
}
