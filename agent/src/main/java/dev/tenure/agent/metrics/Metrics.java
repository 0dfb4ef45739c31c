package dev.tenure.agent.metrics;

import dev.tenure.agent.sampling.Birth;
import dev.tenure.recording.Tenuring;
import dev.tenure.recording.event.Allocation;
import dev.tenure.recording.event.Collection;
import dev.tenure.recording.event.Death;
import dev.tenure.recording.event.Event;
import dev.tenure.recording.event.Frame;
import dev.tenure.recording.event.Promotion;
import dev.tenure.recording.event.Start;
import dev.tenure.recording.event.Unfollowed;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Counts bytes by site and rule from the events that the agent's thread shows it, for the endpoint's thread to read. */
public final class Metrics {
    private static final int TOP = 20;
    private static final int MOST_STACKS = 8_192;
    private static final int MOST_WAITING = 30_000;
    private static final List<String> COPY_RULES = List.of("age-threshold", "dynamic-threshold", "survivor-overflow");
    private static final List<String> DIRECT_RULES = List.of("too-large", "humongous", "full-compaction");

    private record Young(String site, long weight) {}

    private record Copied(String site, long bytes, int collection, int age) {}

    private final TopSites allocated = new TopSites(TOP, 1);
    private final TopSites promoted = new TopSites(TOP, COPY_RULES.size());
    private final TopSites direct = new TopSites(TOP, DIRECT_RULES.size());
    private final Map<Integer, String> byStack = new HashMap<>();
    private final Map<Integer, Young> young = new HashMap<>();
    /** A promotion may be seen before the report of its collection, which has the threshold. */
    private final Queue<Copied> waiting = new ArrayDeque<>();

    private final long startNanos = System.nanoTime();
    private final @Nullable Endpoint endpoint;
    private @Nullable RecentCollections collections;

    /** Only counts. */
    public Metrics() {
        endpoint = null;
    }

    /** Starts serving. */
    public Metrics(String host, int port) {
        endpoint = new Endpoint(host, port);
        endpoint.serve(this::snapshot);
    }

    public void born(int sample, Birth birth, int stack) {
        if (birth.placement() == Allocation.Placement.ELIMINATED) {
            return;
        }
        if (byStack.size() >= MOST_STACKS) {
            byStack.clear();
        }
        String site = byStack.computeIfAbsent(stack, id -> caller(birth));
        allocated.add(site, 0, birth.weight());
        if (birth.placement() == Allocation.Placement.HUMONGOUS) {
            direct.add(site, DIRECT_RULES.indexOf("humongous"), birth.weight());
        } else if (collections != null && young.size() < MOST_WAITING) {
            young.put(sample, new Young(site, birth.weight()));
        }
    }

    /** The first frame outside the JDK, as {@code sites} has it. */
    private static String caller(Birth birth) {
        List<Frame> frames = birth.stack().frames();
        for (Frame frame : frames) {
            if (!frame.isLibrary()) {
                return frame.toString();
            }
        }
        return frames.isEmpty() ? "unknown" : frames.get(0).toString();
    }

    public void saw(Event event) {
        if (event instanceof Death death) {
            young.remove(death.sample());
        } else if (event instanceof Unfollowed release) {
            young.remove(release.sample());
        } else if (event instanceof Promotion promotion) {
            count(promotion);
        } else if (event instanceof Collection collection
                && collections != null
                && collection.kind().isNumbered()) {
            collections.add(collection);
        } else if (event instanceof Start start) {
            // Each file of a rotation numbers its stacks afresh.
            byStack.clear();
            collections = collections == null && start.followsSamples() ? new RecentCollections(start) : collections;
        }
        while (collections != null
                && !waiting.isEmpty()
                && collections.knows(waiting.element().collection())) {
            countCopy(waiting.remove(), collections);
        }
    }

    private void count(Promotion promotion) {
        Young sample = young.remove(promotion.sample());
        if (sample == null) {
            return;
        }
        String site = sample.site();
        switch (promotion.route()) {
            case DIRECT -> direct.add(site, DIRECT_RULES.indexOf("too-large"), sample.weight());
            case COMPACTED -> direct.add(site, DIRECT_RULES.indexOf("full-compaction"), sample.weight());
            case COPIED -> {
                if (waiting.size() < MOST_WAITING) {
                    waiting.add(new Copied(site, sample.weight(), promotion.collection(), promotion.age()));
                }
            }
        }
    }

    private void countCopy(Copied copy, RecentCollections known) {
        Tenuring.Applied applied = known.get(copy.collection());
        if (applied != null) {
            String rule =
                    applied.rule(copy.age()).name().toLowerCase(Locale.ROOT).replace('_', '-');
            promoted.add(copy.site(), COPY_RULES.indexOf(rule), copy.bytes());
        }
    }

    /** The bytes that the leading sites have put in old so far, by any route. */
    public Map<String, Long> toOld() {
        Map<String, Long> bytes = new HashMap<>();
        for (TopSites sites : List.of(promoted, direct)) {
            sites.read(millis())
                    .forEach((site, rules) ->
                            bytes.merge(site, LongStream.of(rules).sum(), Long::sum));
        }
        return bytes;
    }

    public boolean isServed() {
        return endpoint != null;
    }

    private long millis() {
        return (System.nanoTime() - startNanos) / 1_000_000;
    }

    private MetricSnapshots snapshot() {
        return MetricSnapshots.of(
                counter("tenure_allocated_bytes", "Bytes allocated on the heap", allocated, List.of("")),
                counter("tenure_promoted_bytes", "Bytes that young collections copied to old", promoted, COPY_RULES),
                counter("tenure_direct_to_old_bytes", "Bytes that got to old otherwise", direct, DIRECT_RULES));
    }

    private CounterSnapshot counter(String name, String help, TopSites sites, List<String> rules) {
        CounterSnapshot.Builder counter = CounterSnapshot.builder().name(name).help(help + ", estimated from samples.");
        sites.read(millis()).forEach((site, bytes) -> {
            for (int i = 0; i < bytes.length; i++) {
                String rule = rules.get(i);
                counter.dataPoint(CounterDataPointSnapshot.builder()
                        .labels(rule.isEmpty() ? Labels.of("site", site) : Labels.of("site", site, "rule", rule))
                        .value((double) bytes[i])
                        .build());
            }
        });
        return counter.build();
    }

    public void close() {
        if (endpoint != null) {
            endpoint.close();
        }
    }
}
