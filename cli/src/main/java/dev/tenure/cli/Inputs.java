package dev.tenure.cli;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.gclog.GcLog;
import dev.tenure.analysis.site.Measure;
import dev.tenure.recording.RecordingReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Tells recordings from GC logs, by their content. The log reader names a file that is neither. */
public final class Inputs {
    public static final String DESCRIPTION = "A recording or a GC log, gzipped or not; or the files of a rotation.";

    private Inputs() {}

    /** Whether the files are to be read as a log, and not as a recording. */
    public static boolean areLogs(List<Path> files) {
        files.forEach(Inputs::requireReadable);
        List<Path> recordings =
                files.stream().filter(RecordingReader::isRecording).toList();
        if (!recordings.isEmpty() && recordings.size() < files.size()) {
            Path other = files.stream()
                    .filter(file -> !recordings.contains(file))
                    .findFirst()
                    .orElseThrow();
            throw new CommandFailure(
                    recordings.get(0) + " is a recording, and " + other + " is not. Give one kind at a time.");
        }
        return recordings.isEmpty();
    }

    /** Refuses anything else, and says what a log lacks. */
    public static void requireRecordings(List<Path> files, String needed) {
        if (areLogs(files)) {
            refuseLog(files, needed, "Make a recording with 'tenure record'.");
        }
    }

    /** Ends a command that needs a recording. A file that is no log either is named as such. */
    public static void refuseLog(List<Path> files, String needed, String remedy) {
        GcLog.read(files);
        throw new CommandFailure(files.get(0) + " is a GC log, which has no " + needed + ". " + remedy);
    }

    /** Whether the file holds what a JVM wrote, which cannot be made again. */
    static boolean isEvidence(Path file) {
        return RecordingReader.isRecording(file) || GcLog.beginsAsLog(file);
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
