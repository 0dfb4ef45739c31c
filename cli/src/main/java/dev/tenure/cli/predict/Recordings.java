package dev.tenure.cli.predict;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.predict.Predictor;
import dev.tenure.cli.Inputs;
import java.nio.file.Path;
import java.util.List;

/** Opens what {@code whatif} and {@code tune} predict from. */
final class Recordings {
    static final String DESCRIPTION = "A recording, or the files of its rotation.";

    private Recordings() {}

    static Predictor predictor(List<Path> files) {
        Inputs.requireRecordings(files, "lifetimes to replay");
        return new Predictor(RecordedRun.read(files));
    }
}
