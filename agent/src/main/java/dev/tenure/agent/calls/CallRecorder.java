package dev.tenure.agent.calls;

import dev.tenure.agent.instrument.PinnedThreadTraces;
import dev.tenure.agent.instrument.Retransformer;
import dev.tenure.agent.jvm.AgentAllocation;
import dev.tenure.agent.jvm.Uptime;
import dev.tenure.recording.CallPattern;
import dev.tenure.recording.event.Event;
import dev.tenure.recording.event.Skipped;
import dev.tenure.recording.event.Watch;
import java.lang.instrument.Instrumentation;
import java.util.List;
import java.util.function.Consumer;

/** The part of a recording that watches methods. */
public final class CallRecorder {
    private static final int BATCH_CLASSES = 64;
    private static final long MIN_COUNT_MILLIS = 1_000;
    private static final long MAX_COUNT_MILLIS = 60_000;

    private final Instrumentation instrumentation;
    private final Matches matches;
    private final CallSink sink;
    private final CallTransformer transformer;
    private final Retransformer retransformer;
    private final Consumer<String> problems;
    private final long began = Uptime.millis();
    private long counted = began;
    private long woken = began;
    private boolean announced;
    private boolean toldOfLimit;

    /** In a JVM that was already running, refuses a pattern that matches nothing there, or too much. */
    public CallRecorder(
            Instrumentation instrumentation,
            List<String> patterns,
            boolean attached,
            AgentAllocation agentAllocation,
            Consumer<Skipped> skipped,
            Consumer<String> problems) {
        this.instrumentation = instrumentation;
        this.problems = problems;
        matches = new Matches(patterns);
        if (attached) {
            matches.check(instrumentation.getAllLoadedClasses(), CallSink.MAX_METHODS);
        }
        retransformer = new Retransformer(
                instrumentation, failed -> skipped.accept(Skipped.calls(failed.name(), failed.reason())));
        sink = new CallSink(agentAllocation);
        transformer = new CallTransformer(matches, sink::idOf, agentAllocation, skipped);
        transformer.warmUp();
        PinnedThreadTraces.prepare();
    }

    public void start() {
        sink.start();
        instrumentation.addTransformer(transformer, /* canRetransform= */ true);
        List<Class<?>> loaded = matches.among(instrumentation);
        // Each batch is a pause.
        for (int from = 0; from < loaded.size(); from += BATCH_CLASSES) {
            retransformer.retransform(loaded.subList(from, Math.min(loaded.size(), from + BATCH_CLASSES)));
        }
    }

    public void stop() {
        sink.stop();
        instrumentation.removeTransformer(transformer);
    }

    /** Adds the calls that were timed, and now and then the counts: more rarely as the recording grows. */
    public void drainTo(List<Event> events, long now, boolean last) {
        if (!announced) {
            announced = true;
            matches.patterns().forEach(pattern -> events.add(new Watch(pattern.text(), "")));
        }
        for (TimedStack call = sink.poll(); call != null; call = sink.poll()) {
            events.add(call);
        }
        if (now - woken >= MIN_COUNT_MILLIS / 4) {
            sink.wakeQuietMethods();
            woken = now;
        }
        if (last || now - counted >= Math.max(MIN_COUNT_MILLIS, Math.min(MAX_COUNT_MILLIS, (now - began) / 20))) {
            events.addAll(sink.drainCounts());
            counted = now;
        }
        if (sink.isFull() && !toldOfLimit) {
            toldOfLimit = true;
            report(
                    events,
                    matches.patterns().get(0),
                    "over " + CallSink.MAX_METHODS
                            + " methods match, and those loaded last are not watched. Name fewer classes or methods.");
        }
        if (last) {
            Class<?>[] loaded = instrumentation.getAllLoadedClasses();
            matches.patterns().forEach(pattern -> report(events, pattern, matches.problemWith(pattern, loaded)));
        }
    }

    private void report(List<Event> events, CallPattern pattern, String problem) {
        if (!problem.isEmpty()) {
            events.add(new Watch(pattern.text(), problem));
            problems.accept(problem);
        }
    }
}
