package dev.tenure.demo.lab;

import java.io.IOException;

/** Prints what an experiment saw. */
final class Report {
    private Report() {}

    static void say(String name, Object value) {
        System.out.println(name + ": " + value);
    }

    /** Ends an experiment that makes no sense in this JVM. */
    static IllegalStateException notApplicable(String reason) {
        say("not applicable", reason);
        System.exit(0);
        return new IllegalStateException(reason);
    }

    /** Keeps the JVM alive for a tool to look at. */
    static void waitForEnter() throws IOException {
        say("ready", "find this JVM with jps, and press Enter to end it");
        System.in.read();
    }
}
