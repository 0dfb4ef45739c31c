package dev.tenure.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/** Runs the commands that must start quickly, so that the launcher learns which classes to put in its archive. */
final class Rehearsal {
    static final String PROPERTY = "tenure.rehearsal";

    private static final List<String> COMMANDS = List.of(
            "--help",
            "ps",
            "status PID",
            "status PID --json",
            "threads PID --interval 10ms",
            "check PID",
            "classes PID",
            "strings PID");

    private Rehearsal() {}

    static int run() {
        try {
            Process target = new ProcessBuilder(
                            Installation.java().toString(),
                            "-Xmx16m",
                            "-cp",
                            System.getProperty("java.class.path"),
                            Rehearsal.class.getName())
                    .start();
            target.getInputStream().read();
            for (String command : COMMANDS) {
                Tenure.run(command.replace("PID", "" + target.pid()).split(" ", -1));
            }
            target.getOutputStream().close();
            return 0;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The JVM to rehearse on. It lives until its input closes. */
    public static void main(String[] args) throws IOException {
        System.out.println();
        System.in.read();
    }
}
