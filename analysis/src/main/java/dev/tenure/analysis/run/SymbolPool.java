package dev.tenure.analysis.run;

import dev.tenure.recording.event.Frame;
import dev.tenure.recording.event.Stack;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Keeps each name, frame and stack once. A file defines them again whenever the agent's tables fill, and so does each
 * file of a rotation, so a long run repeats most of them many times.
 */
final class SymbolPool {
    private record StackKey(IntBuffer frames, boolean truncated) {}

    final Ids<String> names = new Ids<>();
    final Ids<Frame> frames = new Ids<>();
    final Ids<Stack> stacks = new Ids<>();

    /** Turns the file's ids of one kind into those of {@link Symbols}. */
    static final class Ids<T> {
        private final Map<Object, Integer> known = new HashMap<>();
        private final List<T> distinct = new ArrayList<>();
        private int[] byFileId = new int[1024];
        private int defined;

        void define(T symbol) {
            define(symbol, symbol);
        }

        private void define(T symbol, Object key) {
            Integer id = known.putIfAbsent(key, distinct.size());
            if (defined == byFileId.length) {
                byFileId = Arrays.copyOf(byFileId, 2 * defined);
            }
            byFileId[defined++] = id == null ? distinct.size() : id;
            if (id == null) {
                distinct.add(symbol);
            }
        }

        /** -1 if the file has not defined it. */
        int of(int fileId) {
            return fileId >= 0 && fileId < defined ? byFileId[fileId] : -1;
        }
    }

    /** Returns false if one of its frames is unknown. */
    boolean define(Stack stack) {
        int[] ids = new int[stack.frames().length];
        for (int i = 0; i < ids.length; i++) {
            ids[i] = frames.of(stack.frames()[i]);
            if (ids[i] < 0) {
                return false;
            }
        }
        stacks.define(new Stack(ids, stack.truncated()), new StackKey(IntBuffer.wrap(ids), stack.truncated()));
        return true;
    }

    Symbols symbols() {
        return new Symbols(List.copyOf(names.distinct), List.copyOf(frames.distinct), List.copyOf(stacks.distinct));
    }
}
