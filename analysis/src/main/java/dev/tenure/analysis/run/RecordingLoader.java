package dev.tenure.analysis.run;

import dev.tenure.recording.RecordingException;
import dev.tenure.recording.event.Allocation;
import dev.tenure.recording.event.Collection;
import dev.tenure.recording.event.Death;
import dev.tenure.recording.event.End;
import dev.tenure.recording.event.Event;
import dev.tenure.recording.event.Frame;
import dev.tenure.recording.event.Inspection;
import dev.tenure.recording.event.Name;
import dev.tenure.recording.event.Promotion;
import dev.tenure.recording.event.Stack;
import dev.tenure.recording.event.Start;
import dev.tenure.recording.event.TimedCall;
import dev.tenure.recording.event.Unfollowed;
import dev.tenure.recording.event.Usage;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Gathers events into a {@link Recording}, and checks that they agree, so that no analysis needs to. */
public final class RecordingLoader implements Consumer<Event> {
    /** Over a day at the default rate. */
    static final int MAX_SAMPLES = 50_000_000;

    static final int MAX_COLLECTIONS = 10_000_000;

    private static final long LEAST_BYTES_PER_SAMPLE = 70;
    private static final long AMPLE_BYTES_PER_SAMPLE = 250;
    private static final long MAX_BYTES = 1L << 46;
    private static final long MAX_MILLIS = 1L << 42;

    private final String name;
    private final SymbolPool pool = new SymbolPool();
    private final SampleTable samples = new SampleTable();
    private final List<Collection> collections = new ArrayList<>();
    private final List<Usage> usages = new ArrayList<>();
    private final Map<Class<?>, List<Event>> others = new HashMap<>();
    private final Map<Inspection.Scope, Inspection> lastInspections = new EnumMap<>(Inspection.Scope.class);
    private @Nullable Start start;
    private @Nullable End end;
    private boolean finished;

    public RecordingLoader(String name) {
        this.name = name;
    }

    /** Refuses at once what it would refuse, or run out of memory on, only after reading for minutes. */
    void expect(long count) {
        if (count > MAX_SAMPLES) {
            throw tooLong("50 million samples");
        }
        if (count * LEAST_BYTES_PER_SAMPLE > Runtime.getRuntime().maxMemory()) {
            throw new RecordingException(
                    name + " has more samples than fit in Tenure's heap. Give it more, with TENURE_OPTS=-Xmx"
                            + (64 + ((count * AMPLE_BYTES_PER_SAMPLE) >> 20)) + "m.");
        }
        // With room for those after the last that was seen to die, so that the columns need not be copied to grow.
        samples.resize((int) (count + count / 32));
    }

    @Override
    public void accept(Event event) {
        if (finished) {
            throw new IllegalStateException("the recording is already loaded");
        }
        if (start == null) {
            require(event instanceof Start, "it does not begin with its header");
            start = (Start) event;
        } else if (event instanceof Allocation allocation) {
            add(allocation);
        } else if (event instanceof Death death) {
            check(death.sample(), death.aliveAt(), death.deadBy());
            samples.add(death);
        } else if (event instanceof Promotion promotion) {
            check(promotion.sample(), promotion.aliveAt(), promotion.collection());
            samples.add(promotion);
        } else if (event instanceof Unfollowed release) {
            check(release.sample(), release.aliveAt(), 0);
            samples.add(release);
        } else if (event instanceof Stack stack) {
            require(pool.define(stack), "a stack has an unknown frame");
        } else if (event instanceof Frame frame) {
            pool.frames.define(frame);
        } else if (event instanceof Name text) {
            pool.names.define(text.text());
        } else if (event instanceof Collection collection) {
            checkNumber(collection.number());
            checkTime(collection.startMillis());
            checkTime(collection.micros());
            collections.add(collection);
        } else if (event instanceof Usage usage) {
            checkNumber(usage.youngCollections());
            checkNumber(usage.fullCollections());
            checkTime(usage.millis());
            usages.add(usage);
        } else if (event instanceof End ending) {
            end = ending;
        } else if (event instanceof TimedCall call) {
            int stack = pool.stacks.of(call.stack());
            require(stack >= 0, "a call has an unknown stack");
            keep(new TimedCall(stack, call.nanos(), call.weight()));
        } else {
            if (event instanceof Inspection inspection) {
                checkNumber(inspection.collection());
                lastInspections.put(inspection.scope(), inspection);
            }
            keep(event);
        }
    }

    private void keep(Event event) {
        others.computeIfAbsent(event.getClass(), kind -> new ArrayList<>()).add(event);
    }

    private void add(Allocation allocation) {
        int type = pool.names.of(allocation.type());
        int stack = pool.stacks.of(allocation.stack());
        int thread = pool.names.of(allocation.thread());
        require(type >= 0 && stack >= 0 && thread >= 0, "a sample has an unknown name or stack");
        require(
                allocation.size() > 0 && allocation.size() <= allocation.weight() && allocation.weight() < MAX_BYTES,
                "a sample has an impossible size");
        checkNumber(allocation.bornAfter());
        checkTime(allocation.millis());
        if (samples.count() == MAX_SAMPLES) {
            throw tooLong("50 million samples");
        }
        samples.add(allocation, type, stack, thread);
    }

    private void check(int sample, int aliveAt, int seenAt) {
        require(sample >= 0 && sample < samples.count(), "an unknown sample is mentioned");
        checkNumber(aliveAt);
        checkNumber(seenAt);
    }

    private void checkNumber(int collection) {
        require(collection >= 0, "a collection has a negative number");
        if (collection > MAX_COLLECTIONS) {
            throw tooLong("10 million collections");
        }
    }

    private void checkTime(long time) {
        require(time >= 0 && time < MAX_MILLIS, "a time is impossible");
    }

    private void require(boolean sound, String fault) {
        if (!sound) {
            throw new RecordingException(name + " is corrupt: " + fault + ". Copy it again, or record again.");
        }
    }

    private RecordingException tooLong(String limit) {
        return new RecordingException(name + " has over " + limit
                + ", which is the limit. Record for a shorter time, or give fewer files of a rotation.");
    }

    /** Ends the loading. No event may follow, as it would change the recording. */
    public Recording recording() {
        if (start == null || usages.isEmpty()) {
            throw new RecordingException(name + " was cut short before its first event. Record again.");
        }
        finished = true;
        samples.trim();
        Symbols symbols = pool.symbols();
        others.replaceAll((kind, events) -> List.copyOf(events));
        for (int sample = 0; sample < samples.count(); sample++) {
            if (samples.deadBy(sample) == SampleTable.NEVER
                    && !samples.isUnfollowed(sample)
                    && !samples.isEliminated(sample)) {
                for (Inspection inspection : lastInspections.values()) {
                    if (wasInView(sample, inspection, symbols)) {
                        samples.seenAlive(sample, inspection.collection());
                    }
                }
            }
        }
        return new Recording(
                name, start, symbols, samples, List.copyOf(collections), List.copyOf(usages), end, Map.copyOf(others));
    }

    /** Whether the inspection would have found the sample dead. The file holds no event for each survival. */
    private boolean wasInView(int sample, Inspection inspection, Symbols symbols) {
        boolean humongous = samples.isHumongous(sample);
        int oldSince = humongous ? samples.bornAfter(sample) : samples.promotedAt(sample);
        return switch (inspection.scope()) {
            case FULL -> true;
            case MARKING -> oldSince <= inspection.oldSince();
            case YOUNG -> humongous ? symbols.isPrimitiveArray(samples.type(sample)) : oldSince == SampleTable.NEVER;
        };
    }
}
