package dev.tenure.share;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenure.harness.Built;
import dev.tenure.harness.Fork;
import dev.tenure.harness.Jdk;
import dev.tenure.programs.share.OddNames;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/**
 * A recording of {@link OddNames} and the GC log of the same run, made once for each collector. The rate is one
 * that no machine reaches, so the number of samples does not depend on its speed.
 */
record Sample(Path recording, Path log) {
    private static final Map<String, Sample> MADE = new HashMap<>();

    static synchronized Sample under(String collector) {
        return MADE.computeIfAbsent(collector, Sample::make);
    }

    private static Sample make(String collector) {
        try {
            Path directory = Files.createTempDirectory(Built.PROGRAMS.getParent(), collector);
            Fork.run(
                            directory,
                            Jdk.current().java(),
                            "-XX:+Use" + collector + "GC",
                            "-Xms64m",
                            "-Xmx64m",
                            "-Xlog:gc*,gc+age=trace:file=gc.log",
                            "-javaagent:" + Built.AGENT + "=out=odd.tenure,rate=100000,calls="
                                    + OddNames.class.getName() + "#main",
                            "-cp",
                            Built.PROGRAMS,
                            OddNames.class.getName())
                    .succeeded();
            return new Sample(directory.resolve("odd.tenure"), directory.resolve("gc.log"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static JsonNode explain(Path file) {
        return Fork.tenure(file.getParent(), "explain", file, "--json").json();
    }
}
