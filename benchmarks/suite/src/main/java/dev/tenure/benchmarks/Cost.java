package dev.tenure.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What one run of a command took: the time on the clock, and its own peak resident memory, without its children's. */
record Cost(double seconds, double megabytes) {
    static final Path WORK = Runs.ROOT.resolve("benchmarks/suite/target");

    private static final Pattern PEAK = Pattern.compile("VmHWM:\\s+(\\d+) kB");

    /** Runs it in {@link #WORK}. Linux shows the peak only while the process lives, so it is read again and again. */
    static Cost of(List<String> command) throws IOException, InterruptedException {
        Path output = WORK.resolve("command.out");
        long start = System.nanoTime();
        Process process = new ProcessBuilder(command)
                .directory(WORK.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        double peak = Double.NaN;
        while (!process.waitFor(10, TimeUnit.MILLISECONDS)) {
            try {
                Matcher found = PEAK.matcher(Files.readString(Path.of("/proc", "" + process.pid(), "status")));
                peak = found.find() ? Long.parseLong(found.group(1)) / 1024.0 : peak;
            } catch (IOException ended) {
                // The last reading stands.
            }
        }
        if (process.exitValue() != 0) {
            throw new IOException(command + " failed; see " + output);
        }
        return new Cost((System.nanoTime() - start) / 1e9, peak);
    }
}
