package dev.tenure.analysis.jfr;

import dev.tenure.analysis.history.GcEvent;
import dev.tenure.analysis.run.Symbols;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jdk.jfr.consumer.EventStream;
import jdk.jfr.consumer.RecordedEvent;

/**
 * Estimates what was promoted, by type. With JFR's profile setting, G1 and Parallel report the object that began each of
 * their copy buffers. The last buffers stay partly empty, so each collection's samples are scaled to what it promoted.
 */
public final class PromotedTypes {
    /** The age is the count of collections that most of its bytes had survived before. */
    public record Type(String type, long promotedBytes, int age, int samples) {}

    private static final int AGES = 16;

    private record Sample(String type, int age, long weight) {}

    private static final class Sum {
        final double[] bytesByAge = new double[AGES];
        int samples;
    }

    private final Map<Long, List<Sample>> byCollection = new HashMap<>();
    private final Map<String, Sum> byType = new HashMap<>();

    private final JfrStacks namer = new JfrStacks();

    PromotedTypes() {}

    void subscribe(EventStream events) {
        events.onFlush(namer::trim);
        events.onEvent("jdk.PromoteObjectInNewPLAB", event -> sample(event, "plabSize"));
        events.onEvent("jdk.PromoteObjectOutsidePLAB", event -> sample(event, "objectSize"));
    }

    private void sample(RecordedEvent event, String weight) {
        if (event.getBoolean("tenured")) {
            int age = Math.max(0, Math.min(AGES - 1, event.getInt("tenuringAge")));
            byCollection
                    .computeIfAbsent(event.getLong("gcId"), id -> new ArrayList<>())
                    .add(new Sample(
                            namer.typeName(event.getClass("objectClass")), age, Math.max(1, event.getLong(weight))));
        }
    }

    /** Takes each collection, once the whole file has been read. */
    void add(GcEvent event) {
        List<Sample> samples = event.promotedBytes() > 0 ? byCollection.remove(event.number()) : null;
        if (samples == null) {
            return;
        }
        double scale = event.promotedBytes()
                / samples.stream().mapToDouble(Sample::weight).sum();
        for (Sample sample : samples) {
            Sum sum = byType.computeIfAbsent(sample.type(), type -> new Sum());
            sum.bytesByAge[sample.age()] += scale * sample.weight();
            sum.samples++;
        }
    }

    /** The most bytes first. */
    List<Type> ranked() {
        List<Type> types = new ArrayList<>();
        byType.forEach((type, sum) -> {
            double bytes = 0;
            int commonest = 0;
            for (int age = 0; age < AGES; age++) {
                bytes += sum.bytesByAge[age];
                commonest = sum.bytesByAge[age] > sum.bytesByAge[commonest] ? age : commonest;
            }
            types.add(new Type(Symbols.spell(type), Math.round(bytes), commonest, sum.samples));
        });
        types.sort(Comparator.comparingLong(Type::promotedBytes).reversed().thenComparing(Type::type));
        return List.copyOf(types);
    }
}
