package dev.tenure.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.zip.ZipFile;

/** The tools whose cost is compared, each set up as its users would for allocation profiling. */
enum Tool {
    NONE("No agent"),
    MODULE("The agents' module alone"),
    TENURE("Tenure"),
    PROBES("Tenure, probes"),
    JFR("JFR, profile"),
    ASYNC("async-profiler"),
    GOOGLE("Google's instrumenter");

    private static final Path LIBRARIES = Runs.ROOT.resolve("benchmarks/suite/target/lib");

    final String title;

    Tool(String title) {
        this.title = title;
    }

    /** The JVM options that turn it on, with its output going to this directory. */
    List<String> options(Path scratch) throws IOException {
        return switch (this) {
            case NONE -> List.of();
            // Every -javaagent adds this module, which keeps the JVM from using its archived module graph.
            case MODULE -> List.of("--add-modules=java.instrument");
            case TENURE -> List.of("-javaagent:" + Runs.AGENT + "=overwrite,out=" + scratch.resolve("run.tenure"));
            case PROBES -> List.of(TENURE.options(scratch).get(0) + ",sampler=probes");
            case JFR -> List.of("-XX:StartFlightRecording=settings=profile,filename=" + scratch.resolve("run.jfr"));
            case ASYNC ->
                List.of("-agentpath:" + asyncProfiler(scratch) + "=start,alloc,live,file="
                        + scratch.resolve("async.jfr"));
            // With no sampler registered, so this is the least that it can cost.
            case GOOGLE -> List.of("-javaagent:" + LIBRARIES.resolve("java-allocation-instrumenter.jar"));
        };
    }

    private static Path asyncProfiler(Path scratch) throws IOException {
        Path library = scratch.resolve("libasyncProfiler.so");
        String platform = System.getProperty("os.name").startsWith("Mac")
                ? "macos"
                : System.getProperty("os.arch").equals("aarch64") ? "linux-arm64" : "linux-x64";
        try (ZipFile jar = new ZipFile(LIBRARIES.resolve("async-profiler.jar").toFile())) {
            Files.copy(
                    jar.getInputStream(jar.getEntry(platform + "/libasyncProfiler.so")),
                    library,
                    StandardCopyOption.REPLACE_EXISTING);
        }
        return library;
    }
}
