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
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads what {@link Encoder} wrote. */
final class Decoder {
    private static final List<Allocation.Placement> PLACEMENTS = List.of(Allocation.Placement.values());
    private static final List<Promotion.Route> ROUTES = List.of(Promotion.Route.values());
    private static final List<Inspection.Scope> SCOPES = List.of(Inspection.Scope.values());
    private static final List<Collection.Kind> KINDS = List.of(Collection.Kind.values());
    private static final List<Sampling.Source> SOURCES = List.of(Sampling.Source.values());
    private static final List<Unobserved.Aspect> ASPECTS = List.of(Unobserved.Aspect.values());

    private Decoder() {}

    /** Returns null for a kind of event that a later release added. */
    static @Nullable Event decode(FieldReader in) throws IOException {
        return switch (in.integer()) {
            case Tags.ALLOCATION ->
                new Allocation(
                        in.delta(Series.BIRTH_MILLIS),
                        in.integerDelta(Series.BORN_AFTER),
                        in.integer(),
                        in.integer(),
                        in.integer(),
                        in.number(),
                        in.number(),
                        in.choice(PLACEMENTS),
                        in.hasMore() ? in.integer() : -1);
            case Tags.DEATH ->
                new Death(
                        in.integerDelta(Series.DEAD_SAMPLE),
                        in.integerDelta(Series.ALIVE_AT),
                        in.integerDelta(Series.SEEN_AT));
            case Tags.PROMOTION ->
                new Promotion(
                        in.integerDelta(Series.PROMOTED_SAMPLE),
                        in.integerDelta(Series.SEEN_AT),
                        in.choice(ROUTES),
                        in.integer(),
                        in.integerDelta(Series.ALIVE_AT));
            case Tags.UNFOLLOWED ->
                new Unfollowed(in.integerDelta(Series.DEAD_SAMPLE), in.integerDelta(Series.ALIVE_AT));
            case Tags.STACK -> new Stack(in.ids(), in.flag());
            case Tags.FRAME -> new Frame(in.text(), in.text(), in.text(), in.integer());
            case Tags.NAME -> new Name(in.text());
            case Tags.INSPECTION -> new Inspection(in.choice(SCOPES), in.integer(), in.integer());
            case Tags.COLLECTION -> collection(in);
            case Tags.USAGE -> usage(in);
            case Tags.CENSUS -> new Census(in.integer(), in.integer());
            case Tags.SKIPPED -> new Skipped(in.text(), in.text());
            case Tags.SAMPLING -> new Sampling(in.choice(SOURCES));
            case Tags.UNOBSERVED -> new Unobserved(in.choice(ASPECTS), in.text());
            case Tags.CONTINUATION -> new Continuation(in.number(), in.integer(), in.integer());
            case Tags.TIMED_CALL -> new TimedCall(in.integer(), in.number(), in.number());
            case Tags.CALL_COUNT -> new CallCount(in.text(), in.number(), in.integer(), in.number());
            case Tags.WATCH -> new Watch(in.text(), in.text());
            case Tags.TYPE_LAYOUT -> new TypeLayout(in.text(), in.number(), in.list(Decoder::field));
            case Tags.LOADER_COUNT -> new LoaderCount(in.number(), in.text(), in.integer(), in.text());
            case Tags.START -> start(in);
            case Tags.END -> new End(in.number(), in.flag(), in.text());
            default -> null;
        };
    }

    private static Start start(FieldReader in) throws IOException {
        return new Start(
                in.text(),
                in.integer(),
                in.number(),
                in.number(),
                in.number(),
                in.flag(),
                in.integer(),
                in.number(),
                in.list(from -> new Start.Flag(from.text(), from.text(), from.flag())),
                in.list(FieldReader::text),
                in.list(FieldReader::text),
                in.flag());
    }

    private static Collection collection(FieldReader in) throws IOException {
        return new Collection(
                in.choice(KINDS),
                in.integer(),
                in.text(),
                in.number(),
                in.number(),
                in.list(Decoder::pool),
                in.list(Decoder::pool),
                in.integer(),
                in.numbers(),
                in.number(),
                in.hasMore() ? in.number() : -1,
                in.hasMore() ? in.integer() : -1);
    }

    private static Usage usage(FieldReader in) throws IOException {
        return new Usage(
                in.number(),
                in.list(Decoder::pool),
                in.list(from -> new Usage.Buffers(from.text(), from.number(), from.number())),
                in.number(),
                in.number(),
                in.integer(),
                in.integer(),
                in.integer(),
                in.integer(),
                in.number(),
                in.number(),
                in.number(),
                in.hasMore() ? in.number() : -1);
    }

    private static TypeLayout.Field field(FieldReader in) throws IOException {
        return new TypeLayout.Field(in.text(), in.text(), in.text(), in.integer(), in.integer());
    }

    private static Pool pool(FieldReader in) throws IOException {
        return new Pool(in.number(), in.number(), in.number());
    }
}
