package dev.tenure.simulator.model;

import dev.tenure.simulator.flags.Flag;
import dev.tenure.simulator.flags.Flags;
import dev.tenure.simulator.flags.Settings;

/** The occupancy of old at which G1 starts marking: a fixed share at first, then just early enough to end in time. */
final class G1Ihop {
    private static final int SAMPLES_NEEDED = 3;

    private final G1Prediction markingMillis = new G1Prediction(0.05);
    private final G1Prediction bytesPerMilli = new G1Prediction(0.05);
    private final Flags flags;
    private final long maxHeap;
    private final boolean adaptive;
    private long youngBytes;

    G1Ihop(Settings settings) {
        flags = settings.flags();
        maxHeap = settings.sizes().maxHeap();
        adaptive = settings.jdk() > 8 && flags.isOn(Flag.G1UseAdaptiveIHOP);
    }

    void allocated(long oldBytes, double millis, long wantedYoungBytes) {
        if (millis > 0) {
            bytesPerMilli.add(oldBytes / millis);
            youngBytes = wantedYoungBytes;
        }
    }

    /** Takes the program's time from the start of marking to the first mixed pause. */
    void marked(double millis) {
        markingMillis.add(millis);
    }

    double threshold(long committedBytes) {
        if (!adaptive || markingMillis.count() < SAMPLES_NEEDED || bytesPerMilli.count() < SAMPLES_NEEDED) {
            return committedBytes * flags.share(Flag.InitiatingHeapOccupancyPercent);
        }
        double waste = flags.share(Flag.G1HeapWastePercent);
        double usable =
                Math.min(maxHeap * (1 - waste - flags.share(Flag.G1ReservePercent)), committedBytes * (1 - waste));
        return Math.max(0, usable - markingMillis.value() * bytesPerMilli.value() - youngBytes);
    }
}
