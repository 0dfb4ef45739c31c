package dev.tenure.cli.export;

import dev.tenure.analysis.profile.StackProfile;
import dev.tenure.analysis.site.Measure;
import dev.tenure.recording.event.Frame;
import java.io.IOException;
import java.io.OutputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;

/** Writes pprof's {@code profile.proto}, with a sample type for each measure that was observed, and the object's type as a label. */
final class Pprof {
    // The fields of its message Profile.
    private static final int SAMPLE_TYPE = 1;
    private static final int SAMPLE = 2;
    private static final int MAPPING = 3;
    private static final int LOCATION = 4;
    private static final int FUNCTION = 5;
    private static final int STRING_TABLE = 6;
    private static final int TIME_NANOS = 9;
    private static final int DURATION_NANOS = 10;
    private static final int DEFAULT_SAMPLE_TYPE = 14;

    private static final int JVM_MAPPING = 1;

    private final Map<String, Integer> strings = new LinkedHashMap<>(Map.of("", 0));
    private final Map<String, Integer> functions = new LinkedHashMap<>();
    private final Map<Frame, Integer> locations = new LinkedHashMap<>();
    private final Message profile = new Message();

    void write(StackProfile stacks, Measure preferred, OutputStream out) throws IOException {
        for (Measure measure : stacks.observed()) {
            // type, unit
            profile.add(
                    SAMPLE_TYPE,
                    new Message().add(1, string(measure.toString())).add(2, string("bytes")));
        }
        stacks.rows().forEach(row -> addSample(row, stacks.observed()));
        // id, has_functions, has_filenames, has_line_numbers: or pprof would look for a binary
        profile.add(
                MAPPING, new Message().add(1, JVM_MAPPING).add(7, 1).add(8, 1).add(9, 1));
        profile.add(TIME_NANOS, stacks.epochMillis() * 1_000_000)
                .add(DURATION_NANOS, stacks.durationMillis() * 1_000_000)
                .add(DEFAULT_SAMPLE_TYPE, string(preferred.toString()));
        strings.keySet().forEach(text -> profile.add(STRING_TABLE, text));
        GZIPOutputStream gzip = new GZIPOutputStream(out);
        profile.writeTo(gzip);
        gzip.finish();
    }

    private void addSample(StackProfile.Row row, List<Measure> measures) {
        // location_id, value, label (key, str)
        profile.add(
                SAMPLE,
                new Message()
                        .add(1, Message.packed(row.origin().stack().stream().mapToLong(this::location)))
                        .add(2, Message.packed(measures.stream().mapToLong(row::bytes)))
                        .add(
                                3,
                                new Message()
                                        .add(1, string("type"))
                                        .add(2, string(row.origin().type()))));
    }

    private int location(Frame frame) {
        return locations.computeIfAbsent(frame, key -> {
            int id = locations.size() + 1;
            // id, mapping_id, line (function_id, line)
            Message line = new Message().add(1, function(frame)).add(2, Math.max(0, frame.line()));
            profile.add(LOCATION, new Message().add(1, id).add(2, JVM_MAPPING).add(4, line));
            return id;
        });
    }

    private int function(Frame frame) {
        return functions.computeIfAbsent(frame.className() + "." + frame.method(), name -> {
            int id = functions.size() + 1;
            // A recording has no file names. This is the usual one.
            String file = frame.className().split("\\$", 2)[0].replace('.', '/') + ".java";
            // id, name, filename
            profile.add(FUNCTION, new Message().add(1, id).add(2, string(name)).add(4, string(file)));
            return id;
        });
    }

    private int string(String text) {
        return strings.computeIfAbsent(text, key -> strings.size());
    }
}
