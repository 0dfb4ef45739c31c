package dev.tenure.cli.inspect;

import dev.tenure.inspector.attach.Connection;
import dev.tenure.inspector.attach.Jvm;
import dev.tenure.inspector.attach.Jvms;
import picocli.CommandLine.Parameters;

/** The {@code PID} parameter, as a mixin. */
public final class Target {
    public static final String DESCRIPTION = "A pid, or a main class or jar that one JVM runs.";

    @Parameters(index = "0", paramLabel = "PID", description = DESCRIPTION)
    private String pidOrName = "";

    public Jvm jvm() {
        return Jvms.find(pidOrName);
    }

    public Connection connect() {
        return Connection.to(jvm());
    }
}
