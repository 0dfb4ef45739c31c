package dev.tenure.analysis.jfr;

import dev.tenure.analysis.AnalysisException;
import dev.tenure.recording.InputFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import jdk.jfr.consumer.EventStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs the JDK's reader over the chunks of one or more files. That reader takes one plain file, waits for good on a chunk
 * that a killed JVM left unfinished, and stops in silence at damage. So it is given only whole chunks, and its flushes are counted.
 */
final class JfrFile {
    /** Sixteen times what JFR keeps by default. */
    private static final long MOST_BYTES = 4L << 30;

    /**
     * What was read.
     *
     * @param spanMillis of all the chunks together
     * @param resumedAtNanos the start, and the end of each gap between chunks
     * @param lostEnd whether a file was cut short, or still being written
     */
    record Extent(Instant start, double spanMillis, NavigableSet<Long> resumedAtNanos, boolean lostEnd) {}

    /** One chunk begins as the one before ends, within this time. */
    private static final long SEAM_NANOS = 10_000_000;

    private final String name;
    private final boolean needsStacks;
    private final List<Path> temporary = new ArrayList<>();
    private int flushes;
    private @Nullable Throwable failure;

    private JfrFile(String name, boolean needsStacks) {
        this.needsStacks = needsStacks;
        this.name = name;
    }

    /** A pipe is not looked into, as it can be read only once. */
    static boolean isJfr(Path file) {
        if (!Files.isRegularFile(file)) {
            return false;
        }
        try (InputStream in = InputFiles.open(file)) {
            return beginsAsJfr(in);
        } catch (IOException e) {
            return false;
        }
    }

    private static boolean beginsAsJfr(InputStream in) throws IOException {
        byte[] magic = in.readNBytes(Integer.BYTES);
        return magic.length == Integer.BYTES && ByteBuffer.wrap(magic).getInt() == Chunk.MAGIC;
    }

    /** The events come in no order, and each is valid only while its handler runs. */
    static Extent read(List<Path> files, boolean needsStacks, Consumer<EventStream> subscribe) {
        JfrFile reader = new JfrFile(files.get(0).toString(), needsStacks);
        try {
            return reader.readAll(files, subscribe);
        } catch (IOException e) {
            throw new AnalysisException("cannot read " + reader.name + ": " + e.getMessage()
                    + ". Check the file, and the room in " + System.getProperty("java.io.tmpdir") + ".");
        } finally {
            reader.temporary.forEach(file -> file.toFile().delete());
        }
    }

    private Extent readAll(List<Path> files, Consumer<EventStream> subscribe) throws IOException {
        List<Chunk> listed = new ArrayList<>();
        boolean lostEnd = false;
        for (Path file : files) {
            lostEnd |= Chunk.list(unpacked(file), file.toString(), listed);
        }
        // Two dumps of one recording have chunks in common.
        TreeMap<Long, Chunk> byStart = new TreeMap<>();
        listed.forEach(chunk -> byStart.merge(chunk.startNanos(), chunk, (a, b) -> a.bytes() >= b.bytes() ? a : b));
        List<Chunk> chunks = List.copyOf(byStart.values());
        if (chunks.isEmpty()) {
            throw new AnalysisException(name
                    + " was cut short within its first chunk. Copy it again, or dump it again with jcmd PID JFR.dump.");
        }
        requireSize(chunks.stream().mapToLong(Chunk::bytes).sum());
        List<List<Chunk>> writers = byWriter(chunks);
        for (List<Chunk> row : writers) {
            readRow(row, files.size() == 1 && !lostEnd && row.equals(listed), subscribe);
        }
        return extent(chunks, lostEnd);
    }

    /**
     * Chunks that overlap in time have different writers, as when async-profiler adds its own to JFR's. Those number their
     * types differently, which one run of the JDK's reader would mix up.
     */
    private static List<List<Chunk>> byWriter(List<Chunk> chunks) {
        List<List<Chunk>> rows = new ArrayList<>();
        for (Chunk chunk : chunks) {
            rows.stream()
                    .filter(row -> row.get(row.size() - 1).endNanos() <= chunk.startNanos() + SEAM_NANOS)
                    .min(Comparator.comparingLong(row -> Math.abs(
                            chunk.startNanos() - row.get(row.size() - 1).endNanos())))
                    .ifPresentOrElse(row -> row.add(chunk), () -> rows.add(new ArrayList<>(List.of(chunk))));
        }
        return rows;
    }

    private static Extent extent(List<Chunk> chunks, boolean lostEnd) {
        NavigableSet<Long> resumed = new TreeSet<>();
        long covered = 0;
        long end = Long.MIN_VALUE / 2;
        for (Chunk chunk : chunks) {
            if (chunk.startNanos() > end + SEAM_NANOS) {
                resumed.add(chunk.startNanos());
            }
            covered += Math.max(0, chunk.endNanos() - Math.max(end, chunk.startNanos()));
            end = Math.max(end, chunk.endNanos());
        }
        return new Extent(Instant.EPOCH.plusNanos(chunks.get(0).startNanos()), covered / 1e6, resumed, lostEnd);
    }

    private Path unpacked(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            if (beginsAsJfr(in)) {
                return file;
            }
        }
        Path copy = newTemporary();
        try (InputStream in = InputFiles.open(file);
                OutputStream out = Files.newOutputStream(copy)) {
            byte[] buffer = new byte[1 << 16];
            long total = 0;
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                total += count;
                requireSize(total);
                out.write(buffer, 0, count);
            }
        }
        return copy;
    }

    private void requireSize(long bytes) {
        if (bytes > MOST_BYTES) {
            throw new AnalysisException(
                    name + " has over 4 GB, which is the limit. Split it with jfr disassemble, and give a part.");
        }
    }

    private Path joined(List<Chunk> chunks) throws IOException {
        Path copy = newTemporary();
        try (FileChannel out = FileChannel.open(copy, StandardOpenOption.WRITE)) {
            for (Chunk chunk : chunks) {
                long start = out.position();
                try (FileChannel in = FileChannel.open(chunk.file())) {
                    for (long done = 0, step = 1; done < chunk.bytes() && step > 0; done += step) {
                        step = in.transferTo(chunk.offset() + done, chunk.bytes() - done, out);
                    }
                }
                // Marks it as finished.
                out.write(ByteBuffer.allocate(1), start + Chunk.STATE);
            }
        }
        return copy;
    }

    private Path newTemporary() throws IOException {
        Path file = Files.createTempFile("tenure", ".jfr");
        file.toFile().deleteOnExit();
        temporary.add(file);
        return file;
    }

    private void readRow(List<Chunk> chunks, boolean isWholeFile, Consumer<EventStream> subscribe) throws IOException {
        List<List<Checkpoint>> checkpoints = new ArrayList<>();
        int expected = chunks.size();
        for (Chunk chunk : chunks) {
            List<Checkpoint> inChunk = Checkpoint.of(chunk);
            if (inChunk == null) {
                throw damaged();
            }
            checkpoints.add(inChunk);
            for (Checkpoint checkpoint : inChunk) {
                expected += checkpoint.flushes() ? 1 : 0;
            }
        }
        boolean dropsStacks = !needsStacks && StackPools.areLarge(checkpoints);
        Path file = isWholeFile && !dropsStacks ? chunks.get(0).file() : joined(chunks);
        if (dropsStacks && !StackPools.empty(file, chunks, checkpoints)) {
            throw damaged();
        }
        stream(file, expected, subscribe);
    }

    private void stream(Path file, int expected, Consumer<EventStream> subscribe) {
        flushes = 0;
        try (EventStream events = EventStream.openFile(file)) {
            events.setOrdered(false);
            events.setReuse(true);
            events.onFlush(() -> flushes++);
            events.onError(error -> {
                failure = error;
                events.close();
            });
            subscribe.accept(events);
            events.start();
        } catch (IOException | RuntimeException | InternalError | StackOverflowError e) {
            failure = failure == null ? e : failure;
        }
        if (failure instanceof AnalysisException refusal) {
            throw refusal;
        }
        if (failure != null || flushes < expected) {
            throw damaged();
        }
    }

    private AnalysisException damaged() {
        return new AnalysisException(
                name
                        + " is a damaged JFR file. Copy it again in binary mode, or split it with jfr disassemble and give the sound chunks.");
    }
}
