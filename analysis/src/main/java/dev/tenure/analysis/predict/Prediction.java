package dev.tenure.analysis.predict;

import dev.tenure.simulator.Promotion;
import dev.tenure.simulator.Totals;
import dev.tenure.simulator.flags.Settings;
import java.util.List;

/**
 * What the recorded program would do under some settings. {@code low.outOfMemory()} says that the error is certain, and
 * {@code high.outOfMemory()} that it is possible.
 *
 * @param pauseShare of the run's time
 * @param reached the share of the run that is done when memory runs out; otherwise 1
 * @param promotions by site and rule; empty if they were not asked for
 */
public record Prediction(
        Settings settings,
        Totals predicted,
        Totals low,
        Totals high,
        double longestPauseMillis,
        double pauseShare,
        double reached,
        List<Promotion> promotions) {}
