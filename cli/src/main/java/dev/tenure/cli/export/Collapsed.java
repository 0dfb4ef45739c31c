package dev.tenure.cli.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenure.analysis.profile.StackProfile;
import dev.tenure.analysis.site.Measure;
import dev.tenure.cli.text.Text;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.StringJoiner;

/** The format of flame graph tools: frames from the outermost to the type, with semicolons between, and the bytes. */
final class Collapsed {
    private Collapsed() {}

    static void write(StackProfile profile, Measure measure, OutputStream out) throws IOException {
        Map<String, String> spelled = new HashMap<>();
        for (StackProfile.Row row : profile.rows()) {
            if (row.bytes(measure) > 0) {
                StringJoiner line = new StringJoiner(";", "", " " + row.bytes(measure) + "\n");
                for (String name : row.origin().path()) {
                    line.add(spelled.computeIfAbsent(
                            name, key -> Text.printable(key).replace(';', '_')));
                }
                out.write(line.toString().getBytes(UTF_8));
            }
        }
    }
}
