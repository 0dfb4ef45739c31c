package dev.tenure.agent;

import dev.tenure.agent.calls.CallRecorder;
import dev.tenure.agent.classes.LoaderWatch;
import dev.tenure.agent.classes.TopTypes;
import dev.tenure.agent.jvm.AgentAllocation;
import dev.tenure.agent.jvm.Uptime;
import dev.tenure.agent.sampling.Birth;
import dev.tenure.recording.event.Event;
import dev.tenure.recording.event.Inspection;
import dev.tenure.recording.event.Skipped;
import java.lang.instrument.Instrumentation;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What is recorded beside samples and collections: calls, layouts and loaders. The writer thread asks for it. */
final class Companions {
    private static final long MIN_READING_GAP_MILLIS = 15;
    private static final long MAX_LAYOUT_GAP_MILLIS = 60_000;

    private final Instrumentation instrumentation;
    private final LoaderWatch loaders = new LoaderWatch();
    private final TopTypes types;
    private final List<String> callPatterns;
    private final AgentAllocation agentAllocation;
    private final Consumer<Skipped> skipped;
    private final Consumer<String> problems;
    private volatile @Nullable CallRecorder calls;
    private final long began = Uptime.millis();
    private long layoutsDue = began + 1_000;
    private int readingsDue;
    private volatile boolean measuring = true;

    Companions(
            Instrumentation instrumentation,
            List<String> callPatterns,
            boolean attached,
            AgentAllocation agentAllocation,
            Consumer<Skipped> skipped,
            Consumer<String> problems) {
        this.instrumentation = instrumentation;
        types = new TopTypes(instrumentation);
        this.callPatterns = callPatterns;
        this.agentAllocation = agentAllocation;
        this.skipped = skipped;
        this.problems = problems;
        if (attached) {
            // Now, so that a bad pattern is refused before anything is changed.
            prepareCalls(true);
        }
    }

    /** Byte Buddy's start makes enough garbage for a collection, so at launch this waits until those are recorded. */
    private void prepareCalls(boolean attached) {
        if (calls == null && !callPatterns.isEmpty()) {
            Internals.defineCallProbe();
            calls = new CallRecorder(instrumentation, callPatterns, attached, agentAllocation, skipped, problems);
        }
    }

    void start() {
        instrumentation.addTransformer(loaders, /* canRetransform= */ true);
        prepareCalls(false);
        if (calls != null) {
            calls.start();
        }
    }

    void stop() {
        instrumentation.removeTransformer(loaders);
        if (calls != null) {
            calls.stop();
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
        }
    }

    /** Whether to read the JVM's counters early: only just after an old collection do they show what is held. */
    boolean wantsReading(long millisSinceLast) {
        return readingsDue > 0 && millisSinceLast >= MIN_READING_GAP_MILLIS;
    }

    /** What goes with a reading of the JVM's counters. */
    List<? extends Event> withReading(long millis) {
        readingsDue = Math.max(0, readingsDue - 1);
        return loaders.changes(millis);
    }

    /** What is due on each of the writer's rounds. */
    List<Event> due(long now, boolean last) {
        List<Event> events = new ArrayList<>(0);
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
