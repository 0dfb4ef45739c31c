package dev.tenure.inspector.agent;

import dev.tenure.inspector.attach.AttachFailure;
import dev.tenure.inspector.attach.Connection;
import dev.tenure.inspector.attach.Jvm;
import dev.tenure.inspector.status.Flag;
import dev.tenure.inspector.status.Flags;
import dev.tenure.protocol.MetaspaceRoom;
import dev.tenure.protocol.Places;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Loads the agent into a running JVM, after checking that it can run there and has room. */
public final class AgentLoader {
    public static final int OLDEST_JDK = 17;

    /** The agent's classes with those of the JDK that it needs, when the application has loaded none of them. */
    private static final long AGENT_METASPACE = 3 << 20;

    private static final String AT_LAUNCH = "-javaagent:\"$(tenure agent-path)\"";

    private AgentLoader() {}

    /** Returns what the JVM complained of; that it did not is no proof of success. */
    static String load(Jvm jvm, Path agentJar, boolean allowFullCollection) {
        requireRuntime(jvm);
        Connection connection = Connection.to(jvm);
        MetaspaceRoom room = room(connection, allowFullCollection);
        if (room.usable() < AGENT_METASPACE) {
            throw new AttachFailure("The agent does not fit into JVM " + jvm.pid() + ": " + room.shortage() + ".");
        }
        try (Staging staging = new Staging(jvm)) {
            staging.fill(agentJar);
            String complaint = connection.loadAgent(
                    staging.inJvm().resolve(Places.STUB_JAR).toString(),
                    staging.inJvm().toString());
            String failure = staging.failure();
            if (!failure.isEmpty()) {
                throw new AttachFailure("The agent did not start in JVM " + jvm.pid() + ": " + failure);
            }
            return complaint;
        } catch (IOException e) {
            jvm.requireRunning();
            throw new AttachFailure(
                    "Cannot copy the agent to the /tmp of JVM " + jvm.pid() + " (" + e.getMessage()
                            + "). Make room there, or restart it with " + AT_LAUNCH + ".",
                    e);
        }
    }

    /** Whether waking an agent from the launch, which loads classes too, is known to do harm. */
    static boolean lacksRoom(Jvm jvm, boolean allowFullCollection) {
        try {
            return room(Connection.to(jvm), allowFullCollection).usable() < AGENT_METASPACE;
        } catch (AttachFailure refusal) {
            return false;
        }
    }

    private static MetaspaceRoom room(Connection connection, boolean allowFullCollection) {
        Flags flags = Flags.of(connection);
        return MetaspaceRoom.of(
                connection.runIfKnown(MetaspaceRoom.COMMAND),
                name -> flags.find(name).map(Flag::value).orElse(""),
                allowFullCollection);
    }

    static AttachFailure silent(Jvm jvm, String complaint) {
        String said = complaint.isEmpty()
                ? ""
                : " It says: " + complaint.replaceAll("\\s+", " ").replaceFirst("\\.?$", ".");
        return new AttachFailure("JVM " + jvm.pid() + " did not start the agent." + said
                + " Restart it with -XX:+EnableDynamicAgentLoading, or with " + AT_LAUNCH + ".");
    }

    private static void requireRuntime(Jvm jvm) {
        if (jvm.feature() > 0 && jvm.feature() < OLDEST_JDK) {
            throw new AttachFailure("The agent needs JDK " + OLDEST_JDK + " or later, and JVM " + jvm.pid()
                    + " runs on " + jvm.feature() + ". Inspect it without: tenure status " + jvm.pid());
        }
        List<String> present = List.of(jvm.modules().split(" ", -1));
        List<String> missing = List.of("java.instrument", "jdk.management").stream()
                .filter(module -> !jvm.modules().isEmpty() && !present.contains(module))
                .toList();
        if (!missing.isEmpty()) {
            throw new AttachFailure("The runtime of JVM " + jvm.pid() + " lacks " + String.join(" and ", missing)
                    + ", which the agent needs. Build it with jlink --add-modules " + String.join(",", missing) + ".");
        }
    }
}
