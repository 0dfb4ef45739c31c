package dev.tenure.agent.sampling;

import dev.tenure.recording.RecordingWriter;
import dev.tenure.recording.event.Allocation;
import dev.tenure.recording.event.Name;
import dev.tenure.recording.event.Stack;
import java.io.IOException;

/** Writes births, each after the definitions of those of its names, frames and stack that are new. */
public final class Symbols {
    /** Room for the frames of the sampler and the probe. */
    private static final int MAX_AGENT_FRAMES = 6;

    // No array of these tables is large enough for G1 to find it humongous.
    private final IdTable names = new IdTable(1 << 14);
    private final IdTable frames = new IdTable(1 << 15);
    private final IdTable stacks = new IdTable(1 << 15);
    private final RecordingWriter writer;
    private final int depth;
    private final long[] hashes;

    public Symbols(RecordingWriter writer, int depth) {
        this.writer = writer;
        this.depth = depth;
        hashes = new long[depth + MAX_AGENT_FRAMES];
    }

    /** Returns the id of its stack. */
    public int write(Birth birth) throws IOException {
        int stack = stack(birth.stack());
        writer.write(new Allocation(
                birth.millis(),
                birth.bornAfter(),
                name(birth.type()),
                stack,
                name(birth.thread()),
                birth.size(),
                birth.weight(),
                birth.placement(),
                birth.lengthBits()));
        return stack;
    }

    private int name(String text) throws IOException {
        long hash = text.length();
        for (int i = 0; i < text.length(); i++) {
            hash = IdTable.mix(hash + text.charAt(i));
        }
        int id = names.get(hash);
        if (id == IdTable.ABSENT) {
            writer.write(new Name(text));
            id = names.add(hash);
        }
        return id;
    }

    /** Returns the id of a stack, after defining it if it is new. */
    public int stack(Backtrace backtrace) throws IOException {
        int from = backtrace.agentFrames();
        int to = Math.min(backtrace.hashFrames(hashes), from + depth);
        boolean truncated = to < backtrace.depth();
        long hash = truncated ? 1 : 2;
        for (int i = from; i < to; i++) {
            hash = IdTable.mix(hash + hashes[i]);
        }
        int id = stacks.get(hash);
        if (id == IdTable.ABSENT) {
            writer.write(new Stack(frameIds(backtrace, from, to), truncated));
            id = stacks.add(hash);
        }
        return id;
    }

    private int[] frameIds(Backtrace backtrace, int from, int to) throws IOException {
        int[] ids = new int[Math.max(0, to - from)];
        for (int i = from; i < to; i++) {
            int id = frames.get(hashes[i]);
            if (id == IdTable.ABSENT) {
                writer.write(backtrace.frameAt(i));
                id = frames.add(hashes[i]);
            }
            ids[i - from] = id;
        }
        return ids;
    }
}
