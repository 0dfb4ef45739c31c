package dev.tenure.agent;

import dev.tenure.agent.calls.CallRecorder;
import dev.tenure.agent.classes.LoaderCounter;
import dev.tenure.agent.classes.TopTypes;
import dev.tenure.agent.jvm.AgentAllocation;
import dev.tenure.agent.jvm.Uptime;
import dev.tenure.agent.sampling.Birth;
import dev.tenure.recording.event.Collection;
import dev.tenure.recording.event.Event;
import dev.tenure.recording.event.Inspection;
import dev.tenure.recording.event.Skipped;
import java.lang.instrument.Instrumentation;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What is recorded beside samples and collections: calls, layouts and loaders. The agent's thread asks for it. */
final class Supplements implements Consumer<Skipped> {
    private static final long MIN_READING_GAP_MILLIS = 15;
    private static final long MAX_LAYOUT_GAP_MILLIS = 60_000;

    private static final int MAX_SKIPPED = 1_000;

    private final Instrumentation instrumentation;
    private final LoaderCounter loaders;
    private final TopTypes types;
    private final List<String> callPatterns;
    private final AgentAllocation agentAllocation;
    private final List<Skipped> skipped = new ArrayList<>();
    private int skippedWritten;
    private final Consumer<String> problems;
    private volatile @Nullable CallRecorder calls;
    private final long began = Uptime.millis();
    private long layoutsDue = began + 1_000;
    private int readingsDue;
    private boolean afterOldCollection;
    private volatile boolean measuring = true;

    Supplements(
            Instrumentation instrumentation,
            List<String> callPatterns,
            boolean attached,
            AgentAllocation agentAllocation,
            Consumer<String> problems) {
        this.instrumentation = instrumentation;
        types = new TopTypes(instrumentation);
        this.callPatterns = callPatterns;
        this.agentAllocation = agentAllocation;
        loaders = new LoaderCounter(instrumentation, began);
        this.problems = problems;
        if (attached) {
            // Now, so that a bad pattern is refused before anything is changed.
            prepareCalls(true);
        }
    }

    /** Rewriting classes may make enough garbage for a collection, so at launch this waits until those are recorded. */
    private void prepareCalls(boolean attached) {
        if (calls == null && !callPatterns.isEmpty()) {
            Internals.defineCallProbe();
            calls = new CallRecorder(instrumentation, callPatterns, attached, agentAllocation, this, problems);
        }
    }

    void start() {
        prepareCalls(false);
        if (calls != null) {
            calls.start();
        }
    }

    void stop() {
        if (calls != null) {
            calls.stop();
        }
    }

    /** Takes a class or method that is left out, from any thread. */
    @Override
    public void accept(Skipped what) {
        synchronized (skipped) {
            if (skipped.size() < MAX_SKIPPED) {
                skipped.add(what);
            }
        }
    }

    /** Measuring loads classes, which a full heap makes slow and noisy. */
    void measureNoMore() {
        measuring = false;
    }

    void saw(Event event) {
        if (event instanceof Birth birth) {
            types.count(birth.type(), birth.size(), birth.weight());
        } else if (event instanceof Inspection inspection && inspection.scope() != Inspection.Scope.YOUNG) {
            // One reading at once, and one when the cleaners have freed the dead buffers.
            readingsDue = 2;
            afterOldCollection = true;
        } else if (event instanceof Collection collection) {
            afterOldCollection |= collection.kind() == Collection.Kind.CONCURRENT_CYCLE;
        }
    }

    /** Whether to read the JVM's counters early: only just after an old collection do they show what is held. */
    boolean wantsReading(long millisSinceLast) {
        return awaitsReading() && millisSinceLast >= MIN_READING_GAP_MILLIS;
    }

    boolean awaitsReading() {
        return readingsDue > 0;
    }

    /** What goes with a reading of the JVM's counters. */
    List<? extends Event> withReading(long millis, boolean last) {
        readingsDue = Math.max(0, readingsDue - 1);
        List<? extends Event> counts = measuring ? loaders.changes(millis, afterOldCollection, last) : List.of();
        afterOldCollection = false;
        return counts;
    }

    /** What is due on each of the writer's rounds. */
    List<Event> due(long now, boolean last) {
        List<Event> events = new ArrayList<>(0);
        synchronized (skipped) {
            while (skippedWritten < skipped.size()) {
                events.add(skipped.get(skippedWritten++));
            }
        }
        if (calls != null) {
            calls.drainTo(events, now, last);
        }
        if (measuring && (last || now >= layoutsDue)) {
            events.addAll(types.measureNew(last));
            layoutsDue = now + Math.min(MAX_LAYOUT_GAP_MILLIS, (now - began) / 2);
        }
        return events;
    }
}
