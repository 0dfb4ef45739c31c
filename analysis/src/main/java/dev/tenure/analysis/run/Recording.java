package dev.tenure.analysis.run;

import dev.tenure.analysis.history.GarbageCollector;
import dev.tenure.recording.Rotation;
import dev.tenure.recording.event.Collection;
import dev.tenure.recording.event.End;
import dev.tenure.recording.event.Event;
import dev.tenure.recording.event.Sampling;
import dev.tenure.recording.event.Start;
import dev.tenure.recording.event.Unobserved;
import dev.tenure.recording.event.Usage;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A recording file's contents.
 *
 * @param name what to call it in messages
 * @param collections in the order that they ran; one that was never read leaves a gap in their numbers
 * @param usages at least one
 * @param end null if the recording was cut short
 * @param others the events of every other kind, by their class and in order
 */
public record Recording(
        String name,
        Start start,
        Symbols symbols,
        SampleTable samples,
        List<Collection> collections,
        List<Usage> usages,
        @Nullable End end,
        Map<Class<?>, List<Event>> others) {

    /** Throws {@link RecordingException} if the file is not a sound recording. */
    public static Recording read(Path file) {
        return read(new Rotation(List.of(file)));
    }

    public static Recording read(Rotation files) {
        RecordingLoader loader = new RecordingLoader(files.name());
        loader.expect(files.leastSamples());
        files.read(loader);
        return loader.recording();
    }

    /** A recording of these events. */
    public static Recording of(String name, List<? extends Event> events) {
        RecordingLoader loader = new RecordingLoader(name);
        events.forEach(loader);
        return loader.recording();
    }

    @SuppressWarnings("unchecked") // They are filed by their class.
    public <E extends Event> List<E> all(Class<E> kind) {
        return (List<E>) others.getOrDefault(kind, List.of());
    }

    public Usage firstUsage() {
        return usages.get(0);
    }

    public Usage lastUsage() {
        return usages.get(usages.size() - 1);
    }

    /** The last moment of which anything is known. */
    public long endMillis() {
        long last = Math.max(lastUsage().millis(), samples.count() == 0 ? 0 : samples.millis(samples.count() - 1));
        return collections.isEmpty()
                ? last
                : Math.max(last, collections.get(collections.size() - 1).startMillis());
    }

    /** The uptime from which times in it are counted. */
    public long originMillis() {
        return endMillis() - durationMillis();
    }

    public long durationMillis() {
        return endMillis() - (start.attached() ? start.millis() : 0);
    }

    public GarbageCollector collector() {
        String bean = start.collectorBeans().isEmpty()
                ? ""
                : start.collectorBeans().get(0).split(" ", 2)[0];
        return switch (bean) {
            case "Copy", "MarkSweepCompact" -> GarbageCollector.SERIAL;
            case "PS" -> GarbageCollector.PARALLEL;
            default -> GarbageCollector.named(bean);
        };
    }

    /** Whether its samples came from the probes, which alone see the allocations that C2 eliminated. */
    public boolean seesEliminated() {
        return all(Sampling.class).stream().allMatch(sampling -> sampling.source() == Sampling.Source.PROBES);
    }

    /** Whether its samples have the sizes of their objects. */
    public boolean hasSizes() {
        return all(Sampling.class).stream().noneMatch(sampling -> sampling.source() == Sampling.Source.JFR);
    }

    /** Why the agent could not observe this, as a clause; empty if it could, or if the collector has no such thing. */
    public Optional<String> whyUnobserved(Unobserved.Aspect aspect) {
        return all(Unobserved.class).stream()
                .filter(unobserved -> unobserved.aspect() == aspect)
                .map(Unobserved::reason)
                .findFirst();
    }

    /** For a recording whose samples were not followed: why, as a clause. */
    public String whyUnfollowed() {
        return whyUnobserved(Unobserved.Aspect.SURVIVAL)
                .orElse(collector() + " does not show when objects die or are promoted");
    }

    public boolean isG1() {
        return collector() == GarbageCollector.G1;
    }

    /** A numeric flag's value, or the given one if the JVM had no such flag. */
    public long flag(String name, long otherwise) {
        String value = start.flag(name);
        return value != null && value.matches("\\d{1,18}") ? Long.parseLong(value) : otherwise;
    }
}
