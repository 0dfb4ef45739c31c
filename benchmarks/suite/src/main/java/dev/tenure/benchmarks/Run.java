package dev.tenure.benchmarks;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One finished run of a workload.
 *
 * @param result the fields of its RESULT line
 * @param recording where its recording is, if it ran with the agent
 */
public record Run(Map<String, String> result, GcLogTotals gc, Path recording) {
    public String checksum() {
        return field("checksum");
    }

    public long allocatedBytes() {
        return Long.parseLong(field("allocated_bytes"));
    }

    public long wallMillis() {
        return Long.parseLong(field("wall_ms"));
    }

    public long steadyMillis() {
        return Long.parseLong(field("steady_ms"));
    }

    private String field(String name) {
        return Objects.requireNonNull(result.get(name), name);
    }

    /** Reads the RESULT line from a workload's output. */
    static Map<String, String> parse(String output) {
        Map<String, String> fields = new HashMap<>();
        Matcher field = Pattern.compile("(\\w+)=(\\S+)").matcher(output.substring(output.indexOf("RESULT ")));
        while (field.find()) {
            fields.put(field.group(1), field.group(2));
        }
        return fields;
    }
}
