package dev.tenure.recording;

import dev.tenure.recording.event.Allocation;
import dev.tenure.recording.event.CallCount;
import dev.tenure.recording.event.Census;
import dev.tenure.recording.event.Collection;
import dev.tenure.recording.event.Continuation;
import dev.tenure.recording.event.Death;
import dev.tenure.recording.event.End;
import dev.tenure.recording.event.Event;
import dev.tenure.recording.event.Frame;
import dev.tenure.recording.event.Inspection;
import dev.tenure.recording.event.LoaderCount;
import dev.tenure.recording.event.Name;
import dev.tenure.recording.event.Pool;
import dev.tenure.recording.event.Promotion;
import dev.tenure.recording.event.Sampling;
import dev.tenure.recording.event.Skipped;
import dev.tenure.recording.event.Stack;
import dev.tenure.recording.event.Start;
import dev.tenure.recording.event.TimedCall;
import dev.tenure.recording.event.TypeLayout;
import dev.tenure.recording.event.Unfollowed;
import dev.tenure.recording.event.Unobserved;
import dev.tenure.recording.event.Usage;
import dev.tenure.recording.event.Watch;
import java.io.IOException;

/** Each event's tag and fields, in the order that {@link Decoder} reads them. */
final class Encoder {
    private Encoder() {}

    static void encode(Event event, FieldWriter out) throws IOException {
        if (event instanceof Allocation e) {
            out.number(Tags.ALLOCATION).delta(Series.BIRTH_MILLIS, e.millis()).delta(Series.BORN_AFTER, e.bornAfter());
            out.number(e.type()).number(e.stack()).number(e.thread());
            out.number(e.size()).number(e.weight()).choice(e.placement()).number(e.lengthBits());
        } else if (event instanceof Death e) {
            out.number(Tags.DEATH).delta(Series.DEAD_SAMPLE, e.sample());
            out.delta(Series.ALIVE_AT, e.aliveAt()).delta(Series.SEEN_AT, e.deadBy());
        } else if (event instanceof Promotion e) {
            out.number(Tags.PROMOTION).delta(Series.PROMOTED_SAMPLE, e.sample()).delta(Series.SEEN_AT, e.collection());
            out.choice(e.route()).number(e.age()).delta(Series.ALIVE_AT, e.aliveAt());
        } else if (event instanceof Unfollowed e) {
            out.number(Tags.UNFOLLOWED).delta(Series.DEAD_SAMPLE, e.sample()).delta(Series.ALIVE_AT, e.aliveAt());
        } else if (event instanceof Stack e) {
            out.number(Tags.STACK).ids(e.frames()).flag(e.truncated());
        } else if (event instanceof Frame e) {
            out.number(Tags.FRAME)
                    .text(e.module())
                    .text(e.className())
                    .text(e.method())
                    .number(e.line());
        } else if (event instanceof Name e) {
            out.number(Tags.NAME).text(e.text());
        } else if (event instanceof Inspection e) {
            out.number(Tags.INSPECTION).choice(e.scope()).number(e.collection()).number(e.oldSince());
        } else if (event instanceof Collection e) {
            collection(e, out);
        } else if (event instanceof Usage e) {
            usage(e, out);
        } else if (event instanceof Census e) {
            out.number(Tags.CENSUS).number(e.first()).number(e.last());
        } else if (event instanceof Skipped e) {
            out.number(Tags.SKIPPED).text(e.name()).text(e.reason());
        } else if (event instanceof Sampling e) {
            out.number(Tags.SAMPLING).choice(e.source());
        } else if (event instanceof Unobserved e) {
            out.number(Tags.UNOBSERVED).choice(e.aspect()).text(e.reason());
        } else if (event instanceof Continuation e) {
            out.number(Tags.CONTINUATION)
                    .number(e.originEpochMillis())
                    .number(e.index())
                    .number(e.firstSample());
        } else if (event instanceof TimedCall e) {
            out.number(Tags.TIMED_CALL).number(e.stack()).number(e.nanos()).number(e.weight());
        } else if (event instanceof CallCount e) {
            out.number(Tags.CALL_COUNT)
                    .text(e.method())
                    .number(e.calls())
                    .number(e.maxDepth())
                    .number(e.nanos());
        } else if (event instanceof Watch e) {
            out.number(Tags.WATCH).text(e.pattern()).text(e.problem());
        } else if (event instanceof TypeLayout e) {
            out.number(Tags.TYPE_LAYOUT)
                    .text(e.type())
                    .number(e.instanceBytes())
                    .list(e.fields(), Encoder::field);
        } else if (event instanceof LoaderCount e) {
            out.number(Tags.LOADER_COUNT)
                    .number(e.millis())
                    .text(e.type())
                    .number(e.alive())
                    .text(e.example());
        } else if (event instanceof Start e) {
            start(e, out);
        } else if (event instanceof End e) {
            out.number(Tags.END).number(e.millis()).flag(e.outOfMemory()).text(e.failure());
        } else {
            throw new IllegalArgumentException("no encoding for " + event.getClass());
        }
    }

    private static void start(Start e, FieldWriter out) throws IOException {
        out.number(Tags.START).text(e.javaVersion()).number(e.jdk()).number(e.pid());
        out.number(e.epochMillis())
                .number(e.millis())
                .flag(e.attached())
                .number(e.cpus())
                .number(e.memoryBytes());
        out.list(
                e.flags(), (flag, to) -> to.text(flag.name()).text(flag.value()).flag(flag.chosen()));
        out.list(e.collectorBeans(), Encoder::text)
                .list(e.pools(), Encoder::text)
                .flag(e.followsSamples());
    }

    private static void collection(Collection e, FieldWriter out) throws IOException {
        out.number(Tags.COLLECTION).choice(e.kind()).number(e.number()).text(e.cause());
        out.number(e.startMillis())
                .number(e.micros())
                .list(e.before(), Encoder::pool)
                .list(e.after(), Encoder::pool);
        out.number(e.threshold()).numbers(e.ageTable()).number(e.agentBytes()).number(e.oldRegionBytes());
        out.number(e.bean());
    }

    private static void usage(Usage e, FieldWriter out) throws IOException {
        out.number(Tags.USAGE).number(e.millis()).list(e.pools(), Encoder::pool);
        out.list(
                e.buffers(),
                (buffers, to) -> to.text(buffers.name()).number(buffers.count()).number(buffers.bytes()));
        out.number(e.loadedClasses())
                .number(e.unloadedClasses())
                .number(e.threads())
                .number(e.daemonThreads());
        out.number(e.youngCollections()).number(e.fullCollections());
        out.number(e.allocatedBytes()).number(e.agentBytes()).number(e.droppedSamples());
        out.number(e.residentBytes());
    }

    private static void field(TypeLayout.Field field, FieldWriter out) throws IOException {
        out.text(field.owner()).text(field.name()).text(field.type());
        out.number(field.offset()).number(field.bytes());
    }

    private static void pool(Pool pool, FieldWriter out) throws IOException {
        out.number(pool.used()).number(pool.committed()).number(pool.max());
    }

    private static void text(String text, FieldWriter out) throws IOException {
        out.text(text);
    }
}
