package dev.tenure.cli.history;

import dev.tenure.analysis.history.GcEvent;
import dev.tenure.analysis.history.Pauses;
import dev.tenure.analysis.history.Timing;
import dev.tenure.analysis.summary.GcSummary;
import dev.tenure.analysis.summary.LongPause;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One of the longest pauses, in JSON. */
public record PauseJson(
        long number,
        String name,
        String cause,
        @Nullable Double atMillis,
        double millis,
        @Nullable Double safepointMillis,
        Timing.@Nullable Cpu cpu,
        Map<String, Double> phases,
        List<String> reasons) {

    public static List<PauseJson> longest(GcSummary history) {
        return history.longest().stream().map(PauseJson::of).toList();
    }

    private static PauseJson of(LongPause pause) {
        GcEvent event = pause.event();
        Timing timing = event.timing();
        Map<String, Double> phases = new LinkedHashMap<>();
        timing.phases().forEach((phase, millis) -> phases.put(phase.toString(), Pauses.toMicros(millis)));
        return new PauseJson(
                event.number(),
                event.name(),
                event.cause(),
                Double.isNaN(event.atMillis()) ? null : Pauses.toMicros(event.atMillis()),
                Pauses.toMicros(event.millis()),
                timing.safepointMillis() < 0 ? null : Pauses.toMicros(timing.safepointMillis()),
                timing.cpu(),
                phases,
                pause.reasons());
    }
}
