package dev.tenure.agent.survival;

import dev.tenure.agent.jvmti.WeakHandles;
import dev.tenure.agent.sampling.Birth;
import dev.tenure.recording.event.Promotion;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is kept of a sampled object while it is followed. Collections are given by their numbers. */
final class Sample {
    /** Stands for "no such collection". */
    static final int NONE = -1;

    final int kind;
    int id;

    /** Its weak handle; 0 if it has none. */
    long handle;

    /** The last collection known to have found it alive, or else the last one before its birth. */
    int aliveAt;

    /** The count of full collections at that one. */
    int fullCount;

    /** The young collections that it has survived without being promoted. */
    int age;

    /** The collection that moved it to the old generation, or the last one before its birth there. */
    int oldSince = NONE;

    Promotion.@Nullable Route route;

    /** The collection after which it was found dead. */
    int deadBy = NONE;

    boolean judged;

    // For a humongous array.
    long address;
    boolean primitive;

    // Until the tracker takes it from the nursery.
    @Nullable
    Birth birth;

    @Nullable
    Sample next;

    Sample(int kind) {
        this.kind = kind;
    }

    /** Gives its handle back. Doing so twice does no harm, so a list that an error left untidy can still be released. */
    void release(WeakHandles handles) {
        if (handle != 0) {
            handles.delete(handle);
            handle = 0;
        }
    }

    static void releaseAll(List<Sample> samples, WeakHandles handles) {
        for (int i = 0; i < samples.size(); i++) {
            samples.get(i).release(handles);
        }
    }
}
