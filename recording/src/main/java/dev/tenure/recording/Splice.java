package dev.tenure.recording;

import dev.tenure.recording.event.Allocation;
import dev.tenure.recording.event.Continuation;
import dev.tenure.recording.event.End;
import dev.tenure.recording.event.Event;
import dev.tenure.recording.event.Frame;
import dev.tenure.recording.event.Name;
import dev.tenure.recording.event.Sampling;
import dev.tenure.recording.event.Skipped;
import dev.tenure.recording.event.Stack;
import dev.tenure.recording.event.Start;
import dev.tenure.recording.event.TimedCall;
import dev.tenure.recording.event.Unobserved;
import dev.tenure.recording.event.Usage;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Joins the events of consecutive files: one beginning and one end remain, and each file's symbols follow the last's. */
final class Splice implements Consumer<Event> {
    private final Consumer<Event> out;
    private final Set<Event> said = new HashSet<>();
    private int files;
    private int names;
    private int frames;
    private int stacks;
    private int nameOffset;
    private int frameOffset;
    private int stackOffset;
    private boolean awaitingUsage;
    private @Nullable Continuation continuation;
    private @Nullable Rebase rebase;
    private @Nullable End end;

    Splice(Consumer<Event> out) {
        this.out = out;
    }

    @Override
    public void accept(Event event) {
        if (event instanceof Start) {
            nameOffset = names;
            frameOffset = frames;
            stackOffset = stacks;
            awaitingUsage = true;
            end = null;
            if (files++ == 0) {
                out.accept(event);
            }
        } else if (event instanceof Continuation part) {
            continuation = part;
        } else if (event instanceof Usage usage && awaitingUsage) {
            awaitingUsage = false;
            // A later file begins with the reading that ended the one before.
            if (files == 1) {
                rebase = continuation == null ? null : new Rebase(continuation.firstSample(), usage);
                pass(usage);
            }
        } else if (event instanceof End ending) {
            end = ending;
        } else if (!isRepeatedInEachFile(event) || said.add(event)) {
            pass(withSymbols(event));
        }
    }

    private static boolean isRepeatedInEachFile(Event event) {
        return event instanceof Skipped || event instanceof Sampling || event instanceof Unobserved;
    }

    private Event withSymbols(Event event) {
        names += event instanceof Name ? 1 : 0;
        frames += event instanceof Frame ? 1 : 0;
        stacks += event instanceof Stack ? 1 : 0;
        if (files > 1 && event instanceof Stack e) {
            return new Stack(
                    Arrays.stream(e.frames()).map(id -> id + frameOffset).toArray(), e.truncated());
        }
        if (event instanceof TimedCall e) {
            return new TimedCall(e.stack() + stackOffset, e.nanos(), e.weight());
        }
        if (files > 1 && event instanceof Allocation e) {
            return new Allocation(
                    e.millis(),
                    e.bornAfter(),
                    e.type() + nameOffset,
                    e.stack() + stackOffset,
                    e.thread() + nameOffset,
                    e.size(),
                    e.weight(),
                    e.placement(),
                    e.lengthBits());
        }
        return event;
    }

    private void pass(Event event) {
        Event rebased = rebase == null ? event : rebase.apply(event);
        if (rebased != null) {
            out.accept(rebased);
        }
    }

    void finish() {
        if (end != null) {
            out.accept(end);
        }
    }
}
