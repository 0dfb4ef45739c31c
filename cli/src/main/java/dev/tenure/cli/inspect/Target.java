package dev.tenure.cli.inspect;

import dev.tenure.cli.Bare;
import dev.tenure.inspector.attach.Connection;
import dev.tenure.inspector.attach.Jvm;
import dev.tenure.inspector.attach.Jvms;
import java.util.List;
import picocli.CommandLine.Parameters;

/** The {@code PID} parameter, as a mixin. */
public final class Target {
    public static final String DESCRIPTION = "A pid, or a main class or jar that one JVM runs.";

    @Parameters(index = "0", paramLabel = "PID", description = DESCRIPTION)
    private String pidOrName = "";

    /** As {@link Bare#take}, for a command that takes nothing else. */
    boolean take(List<String> words) {
        if (!Bare.are(1, words)) {
            return false;
        }
        pidOrName = words.get(0);
        return true;
    }

    public Jvm jvm() {
        return Jvms.find(pidOrName);
    }

    public Connection connect() {
        return Connection.to(jvm());
    }
}
