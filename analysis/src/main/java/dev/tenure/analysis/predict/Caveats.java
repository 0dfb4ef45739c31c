package dev.tenure.analysis.predict;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.recording.event.Census;
import dev.tenure.recording.event.End;
import dev.tenure.simulator.Totals;
import dev.tenure.simulator.flags.Alignment;
import dev.tenure.simulator.model.Simulator;
import dev.tenure.simulator.trace.Trace;
import java.util.List;

/**
 * What limits a prediction.
 *
 * @param runMillis the length of the recording, which is all that a prediction covers
 * @param liveSetGrowing whether the live set was still growing, so that a longer run would need more
 * @param growthInDoubt whether that growth may be garbage in old, which no collection looked at
 * @param censusWouldHelp whether the range is wide because deaths in old were not seen
 * @param cutShort whether the recording ends before the program would have
 * @param startedLate whether the heap already held objects that no sample stands for
 * @param censuses the collections of old that the agent asked for, which only the measured figures include
 * @param disagreements what the model gets wrong of the recorded run itself
 */
public record Caveats(
        long runMillis,
        boolean liveSetGrowing,
        boolean growthInDoubt,
        boolean censusWouldHelp,
        boolean cutShort,
        boolean startedLate,
        int censuses,
        List<RecordedModel.Figure> disagreements) {
    private static final int PROBES = 4;

    static Caveats of(Predictor predictor, Prediction prediction) {
        RecordedRun run = predictor.run();
        End end = run.recording().end();
        boolean growing = isGrowing(predictor.traces().draw(0));
        return new Caveats(
                run.recording().durationMillis(),
                growing,
                growing && !isGrowing(predictor.ensemble().shortLived().trace()),
                run.recording().all(Census.class).isEmpty() && hangsOnOldDeaths(predictor, prediction),
                end == null || end.outOfMemory() || !end.failure().isEmpty(),
                run.recording().start().attached(),
                run.recording().all(Census.class).size(),
                predictor.disagreements());
    }

    /** Compares the last quarter's low point with the second's high point, so that swings do not count as growth. */
    private static boolean isGrowing(Trace trace) {
        long middle = 0;
        long late = Long.MAX_VALUE;
        for (int probe = 1; probe <= PROBES; probe++) {
            double share = 0.25 * probe / PROBES;
            middle = Math.max(middle, trace.liveBytes((long) (trace.length() * (0.25 + share))));
            late = Math.min(late, trace.liveBytes((long) (trace.length() * (0.74 + share))));
        }
        return late > 1.1 * middle + Alignment.MB;
    }

    /** Replays with the deaths in old as early and as late as they may have been, and sees if that spans the range. */
    private static boolean hangsOnOldDeaths(Predictor predictor, Prediction prediction) {
        Totals low = prediction.low();
        Totals high = prediction.high();
        boolean fateOpen = low.outOfMemory() != high.outOfMemory();
        boolean fullsOpen = high.fullCollections() - low.fullCollections() > 1 + low.fullCollections() / 4;
        boolean promotionOpen = high.promotedBytes() > 1.6 * low.promotedBytes() + 4 * Alignment.MB;
        if (!fateOpen && !fullsOpen && !promotionOpen) {
            return false;
        }
        Simulator simulator = predictor.simulator(prediction.settings());
        Totals early = simulator.run(predictor.traces().withOldDeathsAt(0.1)).totals();
        Totals late = simulator.run(predictor.traces().withOldDeathsAt(0.9)).totals();
        return (fateOpen && early.outOfMemory() != late.outOfMemory())
                || (fullsOpen && early.fullCollections() != late.fullCollections())
                || (promotionOpen
                        && 2 * Math.abs(late.promotedBytes() - early.promotedBytes())
                                > high.promotedBytes() - low.promotedBytes());
    }
}
