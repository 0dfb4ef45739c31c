package dev.tenure.benchmarks;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Runs workloads in forked JVMs, and keeps what each left, so that a benchmark repeats only what is missing. */
public final class Runs {
    public static final List<String> WORKLOADS = List.of("h2", "lucene", "jackson", "caffeine", "javac", "tomcat");

    static final Path ROOT = Path.of(System.getProperty("tenure.root", "."));
    static final Path AGENT = ROOT.resolve("cli/target/lib/tenure-agent.jar");
    static final Path WORKLOADS_JAR = ROOT.resolve("benchmarks/workloads/target/workloads.jar");

    @Option(names = "--runs", paramLabel = "DIR", description = "Where runs without the agent are kept.")
    private Path plainRuns = ROOT.resolve("benchmarks/suite/target/runs");

    @Option(
            names = "--recordings",
            paramLabel = "DIR",
            description = "Where to keep recordings. Without it, all are made afresh.")
    private @Nullable Path recordings;

    @Option(names = "--java", paramLabel = "HOME", description = "The JDK to run the workloads on.")
    private Path javaHome = Path.of(System.getProperty("java.home"));

    private int feature;

    public String java() {
        return javaHome.resolve("bin/java").toString();
    }

    /** The feature release of the JDK. */
    public int jdk() throws IOException, InterruptedException {
        if (feature == 0) {
            feature = feature(java());
        }
        return feature;
    }

    static int feature(String java) throws IOException, InterruptedException {
        return Integer.parseInt(output(List.of(java, "-version")).replaceFirst("(?s).*?version \"(\\d+).*", "$1"));
    }

    /** The nth run, from 1, without the agent. */
    public Run plain(String workload, List<String> flags, int n) throws IOException, InterruptedException {
        return run(plainRuns, workload, flags, n, null);
    }

    /** The nth run, from 1, with the agent at its default options. */
    public Run recorded(String workload, List<String> flags, int n) throws IOException, InterruptedException {
        return recorded(workload, flags, n, "");
    }

    /** As the other, with further agent options such as {@code census}. */
    public Run recorded(String workload, List<String> flags, int n, String options)
            throws IOException, InterruptedException {
        if (recordings == null) {
            recordings = Files.createTempDirectory(ROOT.resolve("benchmarks/suite/target"), "recordings");
        }
        return run(recordings.resolve(options), workload, flags, n, options);
    }

    private Run run(Path kept, String workload, List<String> flags, int n, @Nullable String agentOptions)
            throws IOException, InterruptedException {
        Path directory = Files.createDirectories(kept.resolve("jdk" + jdk()).resolve(workload));
        String name = String.join(" ", flags)
                        .replace("-XX:", "")
                        .replaceAll("[^\\w=+-]", "_")
                        .replaceFirst("^\\+", "") + "." + n;
        Path out = directory.resolve(name + ".out");
        Path log = directory.resolve(name + ".log");
        Path recording = directory.resolve(name + ".tenure");
        if (!Files.exists(out) || !Files.readString(out).contains("RESULT ")) {
            List<String> options = new ArrayList<>(flags);
            options.add(GcLogTotals.option(log));
            if (agentOptions != null) {
                options.add("-javaagent:" + AGENT + "=overwrite,out=" + recording
                        + (agentOptions.isEmpty() ? "" : "," + agentOptions));
            }
            System.err.println("running " + workload + " " + String.join(" ", flags)
                    + (agentOptions == null ? "" : " with the agent"));
            Files.writeString(out, workload(options, workload, 1));
        }
        return new Run(Run.parse(Files.readString(out)), GcLogTotals.read(log), recording);
    }

    /** Runs a workload now, and returns what it printed. */
    public String workload(List<String> options, String workload, double scale)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(java()));
        command.addAll(options);
        command.addAll(List.of("-jar", WORKLOADS_JAR.toString(), workload, Double.toString(scale)));
        return output(command);
    }

    /** Runs a command, which must succeed, and returns what it printed. */
    public static String output(List<String> command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String printed = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (process.waitFor() != 0) {
            throw new IOException(command + " failed:\n" + printed);
        }
        return printed;
    }
}
