package dev.tenure.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs the commands on a JVM of its own, so that the launcher learns which classes to put in its archive. */
final class Rehearsal {
    static final String PROPERTY = "tenure.rehearsal";

    private static final List<String> WHILE_IT_RUNS = List.of(
            "--help",
            "agent-path",
            "ps",
            "status PID",
            "status PID --json",
            "threads PID --interval 10ms",
            "check PID",
            "classes PID",
            "strings PID",
            // This JVM is being recorded, so it is refused, but only after nearly all of an attach.
            "record PID --duration 1s -o /dev/null --overwrite",
            "jcmd PID VM.uptime",
            "frames java.util.ArrayDeque",
            "frames java.util.ArrayDeque#grow");
    private static final List<String> AFTERWARDS = List.of(
            "explain FILE",
            "sites FILE",
            "leaks FILE",
            "whatif FILE -- -Xmx64m",
            "explain LOG",
            "explain JFR",
            "sites JFR");

    private Rehearsal() {}

    static int run() {
        try {
            Path directory = Files.createTempDirectory("tenure");
            Path recording = directory.resolve("run.tenure");
            Path log = directory.resolve("gc.log");
            Path jfr = directory.resolve("run.jfr");
            List.of(directory, recording, log, jfr)
                    .forEach(file -> file.toFile().deleteOnExit());
            Process target = new ProcessBuilder(
                            Installation.java().toString(),
                            "-XX:+UseG1GC",
                            "-XX:TieredStopAtLevel=1",
                            "-Xmx48m",
                            "-Xlog:gc*:gc.log",
                            "-XX:StartFlightRecording=filename=run.jfr",
                            "-Xlog:jfr+startup=off",
                            "-javaagent:" + Installation.agentJar() + "=out=run.tenure",
                            "-cp",
                            System.getProperty("java.class.path"),
                            Rehearsal.class.getName())
                    .directory(directory.toFile())
                    .start();
            target.getInputStream().read();
            for (String command : WHILE_IT_RUNS) {
                Tenure.run(command.replace("PID", "" + target.pid()).split(" ", -1));
            }
            target.getOutputStream().close();
            target.onExit().join();
            for (String command : AFTERWARDS) {
                String[] words = command.split(" ", -1);
                words[1] = (words[1].equals("LOG") ? log : words[1].equals("JFR") ? jfr : recording).toString();
                Tenure.run(words);
            }
            return 0;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The JVM to rehearse on. It promotes a little, and lives until its input closes. */
    public static void main(String[] args) throws IOException {
        List<byte[]> kept = new ArrayList<>();
        for (int i = 0; i < 100_000; i++) {
            kept.add(new byte[1_000]);
            if (kept.size() > 8_000) {
                kept.subList(0, 1_000).clear();
            }
        }
        System.out.println();
        System.in.read();
    }
}
