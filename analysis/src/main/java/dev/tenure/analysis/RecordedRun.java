package dev.tenure.analysis;

import dev.tenure.analysis.lifetime.AllocationClock;
import dev.tenure.analysis.lifetime.Lifetimes;
import dev.tenure.analysis.run.CollectionHistory;
import dev.tenure.analysis.run.HiddenPromotions;
import dev.tenure.analysis.run.Recording;
import dev.tenure.analysis.run.SiteIndex;
import dev.tenure.recording.Rotation;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A recording, with what every analysis of it starts from. */
public record RecordedRun(
        Recording recording, CollectionHistory history, AllocationClock clock, SiteIndex sites, Lifetimes lifetimes) {

    /** Throws {@link dev.tenure.recording.RecordingException} if the file is not a sound recording. */
    public static RecordedRun read(Path file) {
        return of(Recording.read(file));
    }

    /** One run for each JVM, with the files of a rotation joined. Each is read when the stream reaches it. */
    public static Stream<RecordedRun> readAll(List<Path> files) {
        return Rotation.group(files).stream().map(rotation -> of(Recording.read(rotation)));
    }

    /** One file, or consecutive files of a rotation in any order. */
    public static RecordedRun read(List<Path> files) {
        List<Rotation> rotations = Rotation.group(files);
        if (rotations.size() > 1) {
            throw new AnalysisException(
                    rotations.get(0).name() + " and " + rotations.get(1).name()
                            + " do not follow one another in one JVM's recording. Give one of them; sites and leaks take several.");
        }
        return of(Recording.read(rotations.get(0)));
    }

    /** The run holds a corrected copy of the recording, if it needs correcting. The given one stays as it is. */
    public static RecordedRun of(Recording loaded) {
        if (!Version1.wrote(loaded)) {
            return analyse(loaded);
        }
        RecordedRun run = analyse(Version1.forgetUnfollowedArrays(loaded));
        Recording migrated = Version1.dropDraggedPromotions(run.recording, run.lifetimes);
        CollectionHistory history = run.history.revised(migrated);
        return new RecordedRun(
                migrated, history, run.clock, run.sites, run.lifetimes.revised(migrated.samples(), history));
    }

    private static RecordedRun analyse(Recording given) {
        CollectionHistory asGiven = new CollectionHistory(given);
        Recording recording = HiddenPromotions.reveal(given, asGiven);
        CollectionHistory history = asGiven.revised(recording);
        AllocationClock clock = new AllocationClock(recording, history);
        SiteIndex sites = new SiteIndex(recording);
        return new RecordedRun(
                recording, history, clock, sites, new Lifetimes(recording.samples(), history, clock, sites));
    }

    /** Whether any death could have been seen. */
    public boolean hasLifetimes() {
        return recording.start().followsSamples() && history.count() > 0;
    }

    /** Whether a full collection or a marking showed which objects in old had died. */
    public boolean sawOldCollection() {
        return history.lastOldCollection() > 0;
    }
}
