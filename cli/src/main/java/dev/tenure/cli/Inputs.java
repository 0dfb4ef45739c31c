package dev.tenure.cli;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.gclog.GcLog;
import dev.tenure.analysis.history.Source;
import dev.tenure.analysis.jfr.Jfr;
import dev.tenure.analysis.site.Measure;
import dev.tenure.recording.RecordingReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Tells recordings, JFR files and GC logs apart, by their content. The log reader names a file that is none of them. */
public final class Inputs {
    public static final String DESCRIPTION =
            "A recording, a GC log or a JFR file, gzipped or not; or the files of a rotation.";

    private Inputs() {}

    public static Source sourceOf(List<Path> files) {
        files.forEach(Inputs::requireReadable);
        Source source = sourceOf(files.get(0));
        for (Path other : files.subList(1, files.size())) {
            Source second = sourceOf(other);
            if (second != source) {
                boolean swap = source == Source.LOG;
                throw new CommandFailure((swap ? other : files.get(0)) + " is a " + (swap ? second : source) + ", and "
                        + (swap ? files.get(0) : other) + " is not. Give one kind at a time.");
            }
        }
        return source;
    }

    private static Source sourceOf(Path file) {
        return RecordingReader.isRecording(file) ? Source.RECORDING : Jfr.isJfr(file) ? Source.JFR : Source.LOG;
    }

    /** Refuses anything else, and says what that lacks. */
    public static void requireRecordings(List<Path> files, String needed) {
        String remedy = "Make a recording with 'tenure record'.";
        Source source = sourceOf(files);
        if (source == Source.LOG) {
            refuseLog(files, needed, remedy);
        } else if (source == Source.JFR) {
            throw new CommandFailure(files.get(0) + " is a JFR file, which this command cannot use. " + remedy);
        }
    }

    /** The samples of each JVM in recordings, or of the one JVM in JFR files. */
    public static Stream<RecordedRun> samples(List<Path> files) {
        return Jfr.isJfr(files.get(0)) ? Stream.of(RecordedRun.of(Jfr.allocations(files))) : RecordedRun.readAll(files);
    }

    /** Ends a command that needs samples. A file that is no log either is named as such. */
    public static void refuseLog(List<Path> files, String needed, String remedy) {
        GcLog.read(files);
        throw new CommandFailure(files.get(0) + " is a GC log, which has no " + needed + ". " + remedy);
    }

    /** Whether the file holds what a JVM wrote, which cannot be made again. */
    static boolean isEvidence(Path file) {
        return sourceOf(file) != Source.LOG || GcLog.beginsAsLog(file);
    }

    private static void requireReadable(Path file) {
        if (!Files.exists(file)) {
            throw new CommandFailure(file + " does not exist. Check the name, or make it with 'tenure record'.");
        }
        if (Files.isDirectory(file)) {
            throw new CommandFailure(
                    file + " is a directory. Name files in it, as in " + file.resolve("gc.log") + "*.");
        }
        if (!Files.isReadable(file)) {
            throw new CommandFailure(file + " cannot be read. Run as its owner, or chown it.");
        }
    }

    /** The JVM's own sampler sees only what is allocated, so it cannot say that nothing was eliminated. */
    public static void requireProbesFor(Measure measure, RecordedRun run) {
        if (measure == Measure.ELIMINATED && !measure.isObservedIn(run)) {
            throw new CommandFailure(run.recording().name()
                    + " cannot tell what C2 eliminated, which only the probes see. Record with --sampler probes.");
        }
    }
}
