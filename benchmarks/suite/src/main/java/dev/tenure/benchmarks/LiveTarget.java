package dev.tenure.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A JVM that a benchmark attaches to, with a log of its safepoints and collections. Its heap is 256 MB unless its
 * arguments give a size.
 */
final class LiveTarget implements AutoCloseable {
    static final String TENURE = Runs.ROOT.resolve("tenure").toString();

    private static final Pattern HEAP_SIZE = Pattern.compile("-Xm[sx]|-XX:(Min|Initial|Max)(HeapSize|RAM)");
    private static final Pattern RESIDENT = Pattern.compile("VmRSS:\\s+(\\d+) kB");

    final Path directory;
    private final String java;
    private final Process process;
    private final BufferedReader out;

    /** It runs in a new {@link #directory}, and {@link #awaitLine} reads what it prints. */
    LiveTarget(String java, List<String> arguments) throws IOException {
        this(java, arguments, newDirectory("attach"), new ProcessBuilder().redirectError(Redirect.DISCARD));
    }

    private LiveTarget(String java, List<String> arguments, Path directory, ProcessBuilder builder) throws IOException {
        List<String> command = new ArrayList<>(List.of(java, "-Xlog:safepoint,gc:jvm.log::filecount=0"));
        if (arguments.stream().noneMatch(argument -> HEAP_SIZE.matcher(argument).lookingAt())) {
            command.addAll(List.of("-Xms256m", "-Xmx256m"));
        }
        command.addAll(arguments);
        this.java = java;
        this.directory = directory;
        process = builder.command(command).directory(directory.toFile()).start();
        out = process.inputReader(UTF_8);
    }

    /** A JVM that prints to a file, as it would block on a pipe that nobody reads. */
    static LiveTarget printingTo(Path output, String java, List<String> arguments, Path directory) throws IOException {
        return new LiveTarget(
                java,
                arguments,
                directory,
                new ProcessBuilder().redirectErrorStream(true).redirectOutput(output.toFile()));
    }

    static Path newDirectory(String prefix) throws IOException {
        return Files.createTempDirectory(Runs.ROOT.resolve("benchmarks/suite/target"), prefix)
                .toAbsolutePath();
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

    boolean isAlive() {
        return process.isAlive();
    }

    Duration cpuTime() {
        return process.info().totalCpuDuration().orElseThrow();
    }

    /** Only Linux can tell this. */
    double residentMegabytes() throws IOException {
        Matcher found = RESIDENT.matcher(Files.readString(Path.of("/proc", pid(), "status")));
        if (!found.find()) {
            throw new IOException("process " + pid() + " has ended");
        }
        return Long.parseLong(found.group(1)) / 1024.0;
    }

    /** Metaspace in use at the latest collection. jstat reads that without attaching to the JVM or pausing it. */
    double metaspaceMegabytes() throws IOException, InterruptedException {
        String jstat = Path.of(java).resolveSibling("jstat").toString();
        List<List<String>> table = Runs.output(List.of(jstat, "-J-Duser.language=en", "-gc", pid()))
                .lines()
                .map(line -> List.of(line.trim().split(" +", -1)))
                .dropWhile(cells -> !cells.contains("MU"))
                .toList();
        return Double.parseDouble(table.get(1).get(table.get(0).indexOf("MU"))) / 1024;
    }

    /** Every safepoint so far, in order. */
    List<Safepoint> safepoints() throws IOException {
        return Safepoint.parse(Files.readString(directory.resolve("jvm.log")));
    }

    /** The longest safepoint that was no routine collection. */
    double longestPauseMillis() throws IOException {
        return safepoints().stream()
                .filter(safepoint -> !safepoint.isRoutineCollection())
                .mapToDouble(Safepoint::millis)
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
        // A JVM that has run out of memory may never finish its shutdown hooks.
        process.onExit().completeOnTimeout(process, 20, TimeUnit.SECONDS).join();
        process.destroyForcibly().onExit().join();
    }
}
