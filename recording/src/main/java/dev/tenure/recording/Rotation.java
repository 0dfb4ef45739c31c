package dev.tenure.recording;

import dev.tenure.recording.event.Continuation;
import dev.tenure.recording.event.Death;
import dev.tenure.recording.event.Event;
import dev.tenure.recording.event.Start;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;

/** Files that follow one another in one JVM's recording. A file that was not rotated is a rotation of one. */
public record Rotation(List<Path> files) {
    private static final long QUICKLY_READ_BYTES = 1 << 20;

    private record Place(Path file, long origin, long pid, int index) {
        static Place of(Path file) {
            List<Event> head = RecordingReader.head(file);
            if (head.isEmpty() || !(head.get(0) instanceof Start start)) {
                throw new RecordingException(file + " was cut short before its first event. Leave it out.");
            }
            return head.size() > 1 && head.get(1) instanceof Continuation part
                    ? new Place(file, part.originEpochMillis(), start.pid(), part.index())
                    : new Place(file, start.epochMillis(), start.pid(), 0);
        }
    }

    /** Sorts files of any JVMs, in any order, into rotations. A file that is there twice is taken once. */
    public static List<Rotation> group(List<Path> files) {
        if (files.size() == 1) {
            return List.of(new Rotation(files));
        }
        List<Place> places = files.stream()
                .map(Place::of)
                .sorted(Comparator.comparingLong(Place::origin)
                        .thenComparingLong(Place::pid)
                        .thenComparingInt(Place::index)
                        .thenComparingLong(place -> -place.file().toFile().length()))
                .toList();
        List<List<Path>> groups = new ArrayList<>();
        Place last = null;
        for (Place place : places) {
            boolean sameJvm = last != null && last.origin() == place.origin() && last.pid() == place.pid();
            int step = sameJvm && last != null ? place.index() - last.index() : Integer.MAX_VALUE;
            if (step > 1) {
                groups.add(new ArrayList<>());
            }
            if (step > 0) {
                groups.get(groups.size() - 1).add(place.file());
            }
            last = place;
        }
        return groups.stream().map(group -> new Rotation(List.copyOf(group))).toList();
    }

    /** What to call it in messages. */
    public String name() {
        return files.get(0)
                + (files.size() == 1 ? "" : " to " + files.get(files.size() - 1).getFileName());
    }

    /** About how many samples there are, and never more, from a look at both ends; 0 where a look is not worth it. */
    public long leastSamples() {
        Path last = files.get(files.size() - 1);
        if (!Files.isRegularFile(last)
                || files.stream().mapToLong(file -> file.toFile().length()).sum() < QUICKLY_READ_BYTES) {
            return 0;
        }
        try {
            long first = 0;
            for (Event event : RecordingReader.head(files.get(0))) {
                first = event instanceof Continuation part ? part.firstSample() : first;
            }
            long newest = first;
            for (Event event : RecordingReader.tail(last)) {
                newest = Math.max(newest, event instanceof Death death ? death.sample() : 0);
            }
            return newest - first;
        } catch (RecordingException damaged) {
            // Reading it from the start finds the first fault, and so how much of it is sound.
            return 0;
        }
    }

    /** Gives the events as those of one recording that began with the first of the files. */
    public void read(Consumer<Event> consumer) {
        Splice splice = new Splice(consumer);
        files.forEach(file -> RecordingReader.read(file, splice));
        splice.finish();
    }
}
