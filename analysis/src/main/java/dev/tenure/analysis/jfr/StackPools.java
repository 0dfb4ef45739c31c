package dev.tenure.analysis.jfr;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import jdk.jfr.ValueDescriptor;
import jdk.jfr.consumer.RecordingFile;

/**
 * Takes the stacks out of a copy of a JFR file. The JDK's reader builds every stack in a chunk, whether or not an event
 * needs it, and that is most of its time.
 */
final class StackPools {
    /** Below this, reading the stacks takes less time than copying the file to leave them out. */
    private static final long MANY_STACK_BYTES = 2 << 20;

    /** Each old-object sample brings its stack in a small checkpoint of its own, and those are kept. */
    private static final int ONE_STACK_BYTES = 8 << 10;

    private StackPools() {}

    /** Stacks come in checkpoints of one pool, and little else does. */
    static boolean areLarge(List<List<Checkpoint>> checkpoints) {
        return checkpoints.stream()
                        .flatMap(List::stream)
                        .filter(checkpoint -> checkpoint.onlyPool() >= 0)
                        .mapToLong(Checkpoint::bytes)
                        .sum()
                >= MANY_STACK_BYTES;
    }

    /** The copy holds these chunks in a row, each with its checkpoints. Returns false if its types cannot be read. */
    static boolean empty(Path copy, List<Chunk> chunks, List<List<Checkpoint>> checkpoints) throws IOException {
        try (FileChannel out = FileChannel.open(copy, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            OptionalLong stackType = stackType(copy, out, checkpoints.get(0));
            if (stackType.isEmpty()) {
                return false;
            }
            long offset = 0;
            for (int i = 0; i < chunks.size(); i++) {
                for (Checkpoint checkpoint : checkpoints.get(i)) {
                    if (checkpoint.onlyPool() == stackType.getAsLong() && checkpoint.bytes() > ONE_STACK_BYTES) {
                        checkpoint.empty(out, offset);
                    }
                }
                offset += chunks.get(i).bytes();
            }
            return true;
        }
    }

    /** The reader of types also reads the first chunk's constants, so for that time the chunk points to its first few only. */
    private static OptionalLong stackType(Path copy, FileChannel out, List<Checkpoint> checkpoints) throws IOException {
        ByteBuffer last = ByteBuffer.allocate(Long.BYTES);
        out.read(last, Chunk.LAST_CHECKPOINT);
        long first = checkpoints.isEmpty() ? 0 : checkpoints.get(0).at();
        out.write(ByteBuffer.allocate(Long.BYTES).putLong(0, first), Chunk.LAST_CHECKPOINT);
        try (RecordingFile types = new RecordingFile(copy)) {
            return types.readEventTypes().stream()
                    .map(type -> type.getField("stackTrace"))
                    .filter(Objects::nonNull)
                    .mapToLong(ValueDescriptor::getTypeId)
                    .findFirst();
        } catch (IOException | RuntimeException | InternalError | StackOverflowError e) {
            return OptionalLong.empty();
        } finally {
            out.write(last.flip(), Chunk.LAST_CHECKPOINT);
        }
    }
}
