package dev.tenure.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "inspection",
        description = "Times the inspecting commands beside the JDK's tools, on a paused workload.")
final class InspectionBenchmark implements Callable<Integer> {
    /** Tenure's command, then the JDK's commands that give the same. */
    private static final List<List<String>> CONTESTS = List.of(
            List.of(
                    "status PID",
                    "jstat -gc PID",
                    "jcmd PID GC.heap_info",
                    "jcmd PID VM.metaspace",
                    "jcmd PID VM.flags",
                    "jcmd PID Thread.print"),
            List.of("ps", "jps -l", "jstat -gc PID", "jcmd PID VM.version", "jcmd PID VM.uptime"),
            List.of("check PID", "jcmd PID VM.flags", "jcmd PID GC.heap_info", "jstat -gc PID"),
            List.of("threads PID", "jstack PID", "jstack PID"),
            List.of("classes PID", "jmap -histo PID", "jcmd PID VM.classloader_stats"),
            List.of("strings PID", "jcmd PID VM.stringtable"),
            List.of("jcmd PID VM.flags", "jcmd PID VM.flags"),
            List.of("frames java.util.HashMap", "javap -v -p java.util.HashMap"),
            List.of(
                    "frames java.util.concurrent.ConcurrentHashMap",
                    "javap -v -p java.util.concurrent.ConcurrentHashMap"));

    /** Whoever measures CPU with two thread dumps waits between them too, so this is counted on neither side. */
    private static final double THREADS_WAIT_MILLIS = 500;

    @Mixin
    private Runs runs = new Runs();

    @Option(names = "--pairs", description = "How many times to run both. Default: 11.")
    private int pairs = 11;

    @Override
    public Integer call() throws IOException, InterruptedException {
        Scores.header("Command", "ms", "The JDK's tools", "ms", "Ratio");
        try (LiveTarget target = LiveTarget.halfway(runs.java(), "G1", "tomcat")) {
            // Builds the launcher's class archive, and starts the target's attach listener.
            millis("tenure status PID", target);
            for (List<String> contest : CONTESTS) {
                List<String> peers = contest.subList(1, contest.size());
                List<double[]> times = new ArrayList<>();
                for (int i = 0; i < pairs; i++) {
                    double theirs = 0;
                    for (String peer : peers) {
                        theirs += millis(peer, target);
                    }
                    double waited = contest.get(0).startsWith("threads") ? THREADS_WAIT_MILLIS : 0;
                    times.add(new double[] {millis("tenure " + contest.get(0), target) - waited, theirs});
                }
                Scores.row(
                        "`" + contest.get(0) + "`",
                        Math.round(Scores.median(times, pair -> pair[0])),
                        String.join("; ", peers).replace(" PID", ""),
                        Math.round(Scores.median(times, pair -> pair[1])),
                        Math.round(100 * Scores.median(times, pair -> pair[0] / pair[1])) / 100.0);
            }
        }
        return 0;
    }

    private double millis(String command, LiveTarget target) throws IOException, InterruptedException {
        List<String> words =
                new ArrayList<>(List.of(command.replace("PID", target.pid()).split(" ", -1)));
        String tool = words.get(0);
        words.set(
                0,
                tool.equals("tenure")
                        ? LiveTarget.TENURE
                        : Path.of(runs.java()).resolveSibling(tool).toString());
        long start = System.nanoTime();
        Runs.output(words);
        return (System.nanoTime() - start) / 1e6;
    }
}
