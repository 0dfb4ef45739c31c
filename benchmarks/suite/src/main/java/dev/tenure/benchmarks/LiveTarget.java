package dev.tenure.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** A JVM that a benchmark attaches to, with a log of its safepoints and collections. */
final class LiveTarget implements AutoCloseable {
    static final String TENURE = Runs.ROOT.resolve("tenure").toString();

    private static final Pattern REDEFINITION = Pattern.compile("\"RedefineClasses\".*Total: (\\d+) ns");

    final Path directory = Files.createTempDirectory(Runs.ROOT.resolve("benchmarks/suite/target"), "attach")
            .toAbsolutePath();
    private final Process process;
    private final BufferedReader out;

    /** It runs in {@link #directory}. */
    LiveTarget(String java, List<String> arguments) throws IOException {
        List<String> command =
                new ArrayList<>(List.of(java, "-Xms256m", "-Xmx256m", "-Xlog:safepoint,gc:jvm.log::filecount=0"));
        command.addAll(arguments);
        process = new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        out = process.inputReader(UTF_8);
    }

    /** A workload, paused halfway until {@link #resume}. */
    static LiveTarget halfway(String java, String collector, String workload) throws IOException {
        String jar = Runs.WORKLOADS_JAR.toAbsolutePath().toString();
        LiveTarget target = new LiveTarget(
                java, List.of("-XX:+Use" + collector + "GC", "-Dworkload.waitFor=go", "-jar", jar, workload));
        target.awaitLine("READY");
        return target;
    }

    void resume() throws IOException {
        Files.createFile(directory.resolve("go"));
    }

    String pid() {
        return Long.toString(process.pid());
    }

    void tell(String line) throws IOException {
        process.getOutputStream().write((line + "\n").getBytes(UTF_8));
        process.getOutputStream().flush();
    }

    String awaitLine(String start) throws IOException {
        return awaitLine(out, start);
    }

    static String awaitLine(BufferedReader lines, String start) throws IOException {
        StringBuilder seen = new StringBuilder();
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            if (line.startsWith(start)) {
                return line;
            }
            seen.append(line).append('\n');
        }
        throw new IOException("a process ended before it printed '" + start + "':\n" + seen);
    }

    /** The longest safepoint in which classes were changed. */
    double longestPauseMillis() throws IOException {
        return REDEFINITION
                .matcher(Files.readString(directory.resolve("jvm.log")))
                .results()
                .mapToDouble(pause -> Long.parseLong(pause.group(1)) / 1e6)
                .max()
                .orElse(0);
    }

    long fullCollectionsForMetaspace() throws IOException {
        return Files.readAllLines(directory.resolve("jvm.log")).stream()
                .filter(line -> line.contains("Pause Full (Metadata"))
                .count();
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }
}
