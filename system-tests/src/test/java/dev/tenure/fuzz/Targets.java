package dev.tenure.fuzz;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.explain.CollectionWalk;
import dev.tenure.analysis.explain.Explanation;
import dev.tenure.analysis.gclog.GcLog;
import dev.tenure.analysis.jfr.Jfr;
import dev.tenure.analysis.run.RecordingLoader;
import dev.tenure.recording.RecordingReader;
import dev.tenure.recording.RecordingWriter;
import dev.tenure.simulator.flags.Flags;
import dev.tenure.simulator.flags.Machine;
import dev.tenure.simulator.flags.Settings;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.zip.DeflaterOutputStream;

/** Jazzer's entry points. Whatever the bytes, each must end with a result or with one of Tenure's own errors. */
public final class Targets {
    private static final Path FILE = Path.of("fuzzed");

    private Targets() {}

    /** The bytes are a chunk's events: the checksum would stop nearly any other input at the door. */
    public static final class Recordings {
        private Recordings() {}

        public static void fuzzerTestOneInput(byte[] events) throws Exception {
            ByteArrayOutputStream file = new ByteArrayOutputStream();
            new RecordingWriter(file).close();
            ByteArrayOutputStream chunk = new ByteArrayOutputStream();
            try (OutputStream deflating = new DeflaterOutputStream(chunk)) {
                deflating.write(events);
            }
            file.write(ByteBuffer.allocate(8)
                    .putInt(chunk.size())
                    .putInt(~chunk.size())
                    .array());
            chunk.writeTo(file);
            RecordingLoader loader = new RecordingLoader("fuzzed");
            clearly(() -> {
                RecordingReader.read("fuzzed", new ByteArrayInputStream(file.toByteArray()), loader);
                RecordedRun run = RecordedRun.of(loader.recording());
                return List.of(Explanation.of(run), CollectionWalk.of(run, 2));
            });
        }
    }

    public static final class JvmFlags {
        private JvmFlags() {}

        public static void fuzzerTestOneInput(byte[] text) throws Exception {
            List<String> words = List.of(new String(text, StandardCharsets.UTF_8).split(" ", -1));
            clearly(() -> Settings.of(
                    Flags.parse(words), List.of(8, 11, 17, 21, 25).get(text.length % 5), new Machine(8L << 30, 4)));
        }
    }

    public static final class Logs {
        private Logs() {}

        public static void fuzzerTestOneInput(byte[] text) throws Exception {
            Files.write(FILE, text);
            clearly(() -> GcLog.read(List.of(FILE)));
        }
    }

    public static final class JfrFiles {
        private JfrFiles() {}

        public static void fuzzerTestOneInput(byte[] bytes) throws Exception {
            Files.write(FILE, bytes);
            if (Jfr.isJfr(FILE)) {
                clearly(() -> Jfr.read(List.of(FILE), EnumSet.allOf(Jfr.Extra.class), event -> {}));
            }
        }
    }

    private static void clearly(Callable<?> reading) throws Exception {
        try {
            reading.call();
        } catch (RuntimeException e) {
            if (!e.getClass().getName().startsWith("dev.tenure.")) {
                throw e;
            }
        }
    }
}
