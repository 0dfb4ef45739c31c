package dev.tenure.recording;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import dev.tenure.recording.event.Allocation;
import dev.tenure.recording.event.Census;
import dev.tenure.recording.event.Collection;
import dev.tenure.recording.event.Death;
import dev.tenure.recording.event.End;
import dev.tenure.recording.event.Event;
import dev.tenure.recording.event.Frame;
import dev.tenure.recording.event.Inspection;
import dev.tenure.recording.event.Name;
import dev.tenure.recording.event.Pool;
import dev.tenure.recording.event.Promotion;
import dev.tenure.recording.event.Sampling;
import dev.tenure.recording.event.Skipped;
import dev.tenure.recording.event.Stack;
import dev.tenure.recording.event.Start;
import dev.tenure.recording.event.Unfollowed;
import dev.tenure.recording.event.Unobserved;
import dev.tenure.recording.event.Usage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.zip.DeflaterOutputStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class RecordingFormatTest {
    private static final int HEADER = 12;

    @Property(tries = 50, seed = "1")
    void eventsComeBackAsTheyWereWritten(@ForAll long seed) throws IOException {
        List<Event> events = events(new SplittableRandom(seed), 300);
        assertThat(read(write(events, 40)))
                .usingRecursiveFieldByFieldElementComparator()
                .isEqualTo(events);
    }

    @Test
    void aFileCutAnywhereGivesItsWholeChunks() throws IOException {
        List<Event> events = events(new SplittableRandom(2), 60);
        byte[] file = write(events, 20);
        Set<Integer> counts = new TreeSet<>();
        for (int length = HEADER; length <= file.length; length++) {
            counts.add(read(Arrays.copyOf(file, length)).size());
        }
        assertThat(counts).containsExactly(0, 20, 40, 60);
    }

    /** Or a full heap would take the events since the last flush with it. */
    @Test
    void aFlushAllocatesNothing() throws IOException {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        try (RecordingWriter writer = new RecordingWriter(OutputStream.nullOutputStream())) {
            long least = Long.MAX_VALUE;
            // The first round links the code.
            for (int round = 0; round < 3; round++) {
                for (Event event : events(new SplittableRandom(round), 100)) {
                    writer.write(event);
                }
                long before = threads.getCurrentThreadAllocatedBytes();
                writer.flush();
                least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
            }
            assertThat(least).isZero();
        }
    }

    @Test
    void zerosAfterAPowerCutAreAnEarlyEnd() throws IOException {
        byte[] file = write(events(new SplittableRandom(3), 40), 20);
        assertThat(read(Arrays.copyOf(file, file.length + 20_000))).hasSize(40);
    }

    @Property(tries = 500, seed = "4")
    void aFlippedBitIsFoundOrChangesNothing(@ForAll @IntRange(max = 1_000_000) int place) throws IOException {
        List<Event> events = events(new SplittableRandom(4), 30);
        byte[] file = write(events, 10);
        file[HEADER + place / 8 % (file.length - HEADER)] ^= (byte) (1 << (place % 8));
        List<Event> found;
        try {
            found = read(file);
        } catch (RecordingException e) {
            assertThat(e).hasMessageContaining("corrupt");
            return;
        }
        // Deflate pads its last byte.
        assertThat(found).usingRecursiveFieldByFieldElementComparator().isEqualTo(events);
    }

    @Test
    void eventsAndFieldsOfALaterReleaseArePassedOver() throws IOException {
        // CBOR: [99, [1, 2]], then [NAME, "a", 7].
        byte[] cbor = {(byte) 0x82, 0x18, 99, (byte) 0x82, 1, 2, (byte) 0x83, Tags.NAME, 0x61, 'a', 7};
        ByteArrayOutputStream chunk = new ByteArrayOutputStream();
        try (OutputStream deflating = new DeflaterOutputStream(chunk)) {
            deflating.write(cbor);
        }
        byte[] file = ByteBuffer.allocate(HEADER + 8 + chunk.size())
                .put(write(List.of(), 1))
                .putInt(chunk.size())
                .putInt(~chunk.size())
                .put(chunk.toByteArray())
                .array();
        assertThat(read(file)).containsExactly(new Name("a"));
    }

    @Test
    void aLoneSurrogateInANameDoesNotStopTheRecording() throws IOException {
        assertThat(read(write(List.of(new Name("worker-\ud83d")), 1))).containsExactly(new Name("worker-?"));
    }

    @Test
    void eachKindOfWrongFileIsNamed() throws IOException {
        byte[] sound = write(events(new SplittableRandom(5), 5), 5);
        byte[] newer = sound.clone();
        newer[HEADER - 1]++;
        byte[] asText = new String(sound, StandardCharsets.ISO_8859_1)
                .replace("\r\n", "\n")
                .getBytes(StandardCharsets.ISO_8859_1);

        assertThatThrownBy(() -> read(new byte[0])).hasMessageContaining("is empty");
        assertThatThrownBy(() -> read("PK and the rest".getBytes(StandardCharsets.UTF_8)))
                .hasMessageContaining("not a Tenure recording");
        assertThatThrownBy(() -> read(newer)).hasMessageContainingAll("version 3", "Upgrade");
        assertThatThrownBy(() -> read(asText)).hasMessageContaining("handled as text");
    }

    private static List<Event> events(SplittableRandom random, int count) {
        List<Pool> pools = List.of(new Pool(random.nextLong(), 2, -1), Pool.UNKNOWN);
        List<Supplier<Event>> kinds = List.of(
                () -> new Start(
                        "21.0.1",
                        21,
                        random.nextLong(),
                        5,
                        6,
                        true,
                        8,
                        1L << 40,
                        List.of(new Start.Flag("NewRatio", "2", true)),
                        List.of("Copy"),
                        List.of("Eden Space"),
                        true),
                () -> new Name("näme " + random.nextInt()),
                () -> new Frame("java.base", "a.B", "<init>", random.nextInt()),
                () -> new Stack(random.ints(random.nextInt(40)).toArray(), random.nextBoolean()),
                () -> new Allocation(
                        random.nextLong(1L << 40),
                        random.nextInt(),
                        1,
                        2,
                        3,
                        random.nextLong(),
                        5,
                        any(random, Allocation.Placement.values())),
                () -> new Death(random.nextInt(), random.nextInt(), random.nextInt()),
                () -> new Promotion(
                        random.nextInt(),
                        random.nextInt(),
                        any(random, Promotion.Route.values()),
                        15,
                        random.nextInt()),
                () -> new Unfollowed(random.nextInt(), random.nextInt()),
                () -> new Inspection(any(random, Inspection.Scope.values()), random.nextInt(), 2),
                () -> new Collection(
                        any(random, Collection.Kind.values()),
                        1,
                        "cause",
                        2,
                        3,
                        pools,
                        List.of(),
                        -1,
                        random.longs(3).toArray(),
                        4,
                        5,
                        6),
                () -> new Census(random.nextInt(), 2),
                () -> new Usage(
                        1,
                        pools,
                        List.of(new Usage.Buffers("direct", 2, 3)),
                        4,
                        5,
                        6,
                        7,
                        8,
                        9,
                        random.nextLong(),
                        11,
                        12,
                        random.nextLong()),
                () -> new Sampling(any(random, Sampling.Source.values())),
                () -> new Unobserved(any(random, Unobserved.Aspect.values()), "it is so"),
                () -> new Skipped("a.B.c", "too long"),
                () -> new End(random.nextLong(), random.nextBoolean(), ""));
        return Stream.generate(() -> kinds.get(random.nextInt(kinds.size())).get())
                .limit(count)
                .toList();
    }

    private static <T> T any(SplittableRandom random, T[] values) {
        return values[random.nextInt(values.length)];
    }

    private static byte[] write(List<Event> events, int perChunk) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (RecordingWriter writer = new RecordingWriter(file)) {
            for (int i = 0; i < events.size(); i++) {
                writer.write(events.get(i));
                if ((i + 1) % perChunk == 0) {
                    writer.flush();
                }
            }
        }
        return file.toByteArray();
    }

    private static List<Event> read(byte[] file) throws IOException {
        List<Event> events = new ArrayList<>();
        RecordingReader.read("it", new ByteArrayInputStream(file), events::add);
        return events;
    }
}
