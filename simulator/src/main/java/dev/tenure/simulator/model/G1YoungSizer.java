package dev.tenure.simulator.model;

import static dev.tenure.simulator.flags.Alignment.MB;

import dev.tenure.simulator.flags.Flag;
import dev.tenure.simulator.flags.Settings;
import dev.tenure.simulator.flags.YoungBounds;
import java.util.ArrayList;
import java.util.List;

/**
 * Chooses the length of G1's young generation, in regions: the largest eden whose predicted survivors can be copied
 * within the pause goal and into the free regions. The predictions start pessimistic, so early edens are small.
 */
final class G1YoungSizer {
    private static final double[] SEED_NANOS_PER_BYTE = {60, 30, 30, 15, 15, 10, 10, 9};
    private static final double[] SEED_MILLIS_PER_REGION = {0.3, 0.2, 0.2, 0.15, 0.15, 0.12, 0.12, 0.1};
    private static final double SEED_FIXED_MILLIS = 5;
    private static final double SEED_SURVIVAL = 0.4;
    private static final double USUAL_SURVIVAL = 0.1;
    private static final double USUAL_OVERESTIMATE = 30;
    private static final double COPY_WASTE = 1.1;
    private static final double COPY_SAFETY = 2 * COPY_WASTE;

    private final Settings settings;
    private final boolean running;
    private final long region;
    private final double pauseGoal;
    private final G1Prediction millisPerByte;
    private final G1Prediction millisPerRegion;
    private final G1Prediction fixedMillis = G1Prediction.seeded(SEED_FIXED_MILLIS);
    private final G1Prediction survivorSurvival = G1Prediction.seeded(SEED_SURVIVAL);

    /** By recency: the first is that of the region allocated last. */
    private final List<G1Prediction> edenSurvival = new ArrayList<>();

    private double[] cumulativeSurvival;
    private double lastRate = SEED_SURVIVAL;
    private int wanted;
    private boolean fixed;

    /** A JVM that is already running has left its pessimism behind. */
    G1YoungSizer(Settings settings, boolean running) {
        this.running = running;
        this.settings = settings;
        region = settings.sizes().regionBytes();
        pauseGoal = (double) settings.flags().get(Flag.MaxGCPauseMillis);
        int index = Math.min(settings.workers(), SEED_NANOS_PER_BYTE.length) - 1;
        double seed = SEED_NANOS_PER_BYTE[index] / 1e6;
        millisPerByte = running
                ? G1Prediction.seasoned(seed / USUAL_OVERESTIMATE)
                : settings.jdk() > 23 ? G1Prediction.assuming(seed) : G1Prediction.seeded(seed);
        millisPerRegion = G1Prediction.seeded(running ? 0 : SEED_MILLIS_PER_REGION[index]);
        edenSurvival.add(running ? G1Prediction.seasoned(0) : G1Prediction.seeded(SEED_SURVIVAL));
        cumulativeSurvival = new double[] {0, running ? USUAL_SURVIVAL : SEED_SURVIVAL};
    }

    /** Learns what share of each eden region survived, the most recent first. */
    void edenCollected(double[] rates) {
        if (rates.length == 0) {
            return;
        }
        while (edenSurvival.size() < rates.length) {
            edenSurvival.add(
                    running
                            ? G1Prediction.seasoned(0)
                            : settings.jdk() >= 21 ? G1Prediction.seeded(lastRate) : new G1Prediction());
        }
        cumulativeSurvival = new double[edenSurvival.size() + 1];
        for (int i = 0; i < edenSurvival.size(); i++) {
            edenSurvival.get(i).add(rates[Math.min(i, rates.length - 1)]);
            cumulativeSurvival[i + 1] =
                    cumulativeSurvival[i] + Math.min(1, edenSurvival.get(i).value());
        }
        lastRate = rates[rates.length - 1];
    }

    void survivorsCollected(double rate) {
        survivorSurvival.add(rate);
    }

    void timed(double fixedPart, double copyPart, long copiedBytes) {
        fixedMillis.add(fixedPart);
        millisPerRegion.add(0);
        // The cost of a byte means little when next to none were copied.
        millisPerByte.add(copyPart / Math.max(copiedBytes, MB / 16));
    }

    /**
     * The young length at which the next pause comes.
     *
     * @param oldBytes the least that the next pause must copy from old regions, or -1 if it is not a mixed one
     */
    int target(int committed, int free, int survivors, long survivorBytes, long oldBytes) {
        YoungBounds bounds = YoungBounds.of(settings.flags(), region, committed);
        int reserve = (int) Math.ceil(committed * settings.flags().share(Flag.G1ReservePercent));
        int least = Math.max(bounds.min(), survivors + 1);
        int most = Math.max(bounds.max(), least);
        int spare = Math.max(0, free - reserve);
        double base = youngMillis(0, survivorBytes) + copyMillis((double) Math.max(0, oldBytes));
        fixed = bounds.isFixed();
        if (settings.jdk() < 20) {
            wanted = fixed
                    ? bounds.min()
                    : oldBytes >= 0 ? 0 : survivors + largestEden(least - survivors, most - survivors, spare, base);
            return Math.max(least, Math.min(wanted, spare));
        }
        wanted = fixed ? least : survivors + largestEden(least - survivors, most - survivors, free, base);
        int available = Math.min(free, spare + Math.min(bounds.min(), (reserve + 1) / 2));
        return Math.max(survivors + 1, Math.min(wanted, available + (settings.jdk() > 21 ? survivors : 0)));
    }

    /** The last target, before the reserve cut it down. */
    int wanted() {
        return wanted;
    }

    /** The time that a mixed pause has left for old regions; with a fixed young length there is no such budget. */
    double spareMillis(int eden, long survivorBytes) {
        return fixed ? 0 : pauseGoal - youngMillis(eden, survivorBytes);
    }

    double copyMillis(double bytes) {
        return bytes * millisPerByte.value();
    }

    /** The free regions that a pause is expected to need. */
    long regionsNeeded(int eden, long survivorBytes, long oldBytes) {
        double young = survivingEden(eden + 1) + survivingSurvivors(survivorBytes);
        return (long) (Math.ceil(COPY_WASTE * young / region) + Math.ceil(COPY_WASTE * oldBytes / region));
    }

    private int largestEden(int least, int most, int free, double base) {
        int low = least;
        int high = most;
        while (low < high) {
            int eden = (low + high + 1) >>> 1;
            boolean fits = eden < free
                    && base + edenMillis(eden) <= pauseGoal
                    && COPY_SAFETY * survivingEden(eden) <= (double) (free - eden) * region;
            low = fits ? eden : low;
            high = fits ? high : eden - 1;
        }
        return low;
    }

    private double youngMillis(int eden, long survivorBytes) {
        return fixedMillis.value() + copyMillis(survivingSurvivors(survivorBytes)) + edenMillis(eden);
    }

    private double edenMillis(int eden) {
        return eden * millisPerRegion.value() + copyMillis(survivingEden(eden));
    }

    private double survivingSurvivors(long bytes) {
        return bytes * Math.min(1, survivorSurvival.value());
    }

    /** Regions beyond those ever seen take the oldest one's rate. */
    private double survivingEden(int eden) {
        int known = cumulativeSurvival.length - 1;
        double oldest = cumulativeSurvival[known] - cumulativeSurvival[known - 1];
        return region
                * (eden <= known ? cumulativeSurvival[eden] : cumulativeSurvival[known] + (eden - known) * oldest);
    }
}
