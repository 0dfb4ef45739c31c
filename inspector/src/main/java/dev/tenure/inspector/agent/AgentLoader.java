package dev.tenure.inspector.agent;

import dev.tenure.inspector.attach.AttachFailure;
import dev.tenure.inspector.attach.Connection;
import dev.tenure.inspector.attach.Counters;
import dev.tenure.inspector.attach.Jvm;
import dev.tenure.protocol.MetaspaceRoom;
import dev.tenure.protocol.Places;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Loads the agent into a running JVM, after checking that it can run there and has room. */
public final class AgentLoader {
    public static final int OLDEST_JDK = 17;

    /** The agent's classes with those of the JDK that it needs, when the application has loaded none of them. */
    private static final long AGENT_METASPACE = 3 << 20;

    /** What the agent keeps in the heap as it starts, with a margin. */
    private static final long AGENT_HEAP = 3 << 20;

    private static final String AT_LAUNCH = "-javaagent:\"$(tenure agent-path)\"";

    private static final String ALL_FLAGS = "VM.flags -all";
    private static final String EDEN = "sun.gc.generation.0.space.0.";
    private static final String OLD = "sun.gc.generation.1.space.0.";
    private static final Pattern SYSTEM_LOADER = Pattern.compile("(?m)^java\\.system\\.class\\.loader=(.+)");

    private AgentLoader() {}

    /** Returns what the JVM complained of; that it did not is no proof of success. */
    static String load(Jvm jvm, Path agentJar, boolean allowFullCollection) {
        requireRuntime(jvm);
        Connection connection = Connection.to(jvm);
        MetaspaceRoom room = room(connection, allowFullCollection);
        if (room.usable() < AGENT_METASPACE) {
            throw new AttachFailure("The agent does not fit into JVM " + jvm.pid() + ": " + room.shortage() + ".");
        }
        if (lacksHeap(jvm, allowFullCollection)) {
            throw new AttachFailure(
                    "The heap of JVM " + jvm.pid() + " is too full: loading the agent would start a full"
                            + " collection, and fail if that frees under " + (AGENT_HEAP >> 20)
                            + " MB. Try again later, or accept that with --allow-full-gc.");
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
            if (!staging.stubTouchedFiles()) {
                explainRefusal(connection, complaint);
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

    /** Throws if it finds why the stub did nothing. The JVM's own complaint does not say. */
    private static void explainRefusal(Connection connection, String complaint) {
        Jvm jvm = connection.jvm();
        if (flag(connection, "EnableDynamicAgentLoading").equals("false")) {
            throw notStarted(jvm, complaint, "Restart it with -XX:+EnableDynamicAgentLoading, or with " + AT_LAUNCH);
        }
        if (complaint.isEmpty()) {
            // The stub ran to its end, and could neither delete its jar nor write why.
            throw new AttachFailure("The security manager of JVM " + jvm.pid()
                    + " denies the agent its files. Restart it with " + AT_LAUNCH
                    + "; with -Djava.security.manager, also grant that jar java.security.AllPermission.");
        }
        Matcher loader = SYSTEM_LOADER.matcher(connection.run("VM.system_properties"));
        if (loader.find()) {
            throw new AttachFailure(
                    "JVM " + jvm.pid() + " takes no agent, attached or at launch: its java.system.class.loader, "
                            + loader.group(1)
                            + ", lacks a working appendToClassPathForInstrumentation(String). Add that method,"
                            + " or inspect it without the agent: tenure status " + jvm.pid());
        }
    }

    /** Whether waking an agent from the launch, which loads classes too, is known to do harm. */
    static boolean lacksRoom(Jvm jvm, boolean allowFullCollection) {
        try {
            return lacksHeap(jvm, allowFullCollection)
                    || room(Connection.to(jvm), allowFullCollection).usable() < AGENT_METASPACE;
        } catch (AttachFailure refusal) {
            return false;
        }
    }

    /** None of these commands needs a safepoint. */
    private static MetaspaceRoom room(Connection connection, boolean allowFullCollection) {
        String flags = connection.run(ALL_FLAGS);
        return MetaspaceRoom.of(
                connection.runIfKnown(MetaspaceRoom.COMMAND), name -> flag(flags, name), allowFullCollection);
    }

    private static String flag(Connection connection, String name) {
        return flag(connection.run(ALL_FLAGS), name);
    }

    /** Picks one value, which is much quicker than parsing all five hundred. */
    private static String flag(String report, String name) {
        int declared = report.indexOf(" " + name + " ");
        int equals = declared < 0 ? -1 : report.indexOf('=', declared);
        return equals < 0
                ? ""
                : report.substring(equals + 1, report.indexOf('{', equals)).strip();
    }

    /** Only a collection could tell how much of a full heap is garbage. */
    private static boolean lacksHeap(Jvm jvm, boolean allowFullCollection) {
        return !allowFullCollection && freeHeap(jvm) < AGENT_HEAP;
    }

    /** By the JVM's counters; a JVM that shares none is taken to have room. */
    private static long freeHeap(Jvm jvm) {
        Counters counters = jvm.counters();
        Long oldMax = counters.find(OLD + "maxCapacity");
        if (oldMax == null || oldMax == 0) {
            return Long.MAX_VALUE;
        }
        long oldFree = oldMax - counters.number(OLD + "used");
        // Under these two, what is live stays in eden when old is full. The others' old can take the whole heap.
        String policy = counters.text("sun.gc.policy.name");
        boolean fixedGenerations = policy.startsWith("Copy") || policy.startsWith("ParScav");
        return oldFree + (fixedGenerations ? counters.number(EDEN + "capacity") - counters.number(EDEN + "used") : 0);
    }

    static AttachFailure silent(Jvm jvm, String complaint) {
        return notStarted(jvm, complaint, "Its own output may say more. Restart it with " + AT_LAUNCH);
    }

    private static AttachFailure notStarted(Jvm jvm, String complaint, String remedy) {
        String said = complaint.isEmpty()
                ? ""
                : " It says: " + complaint.replaceAll("\\s+", " ").replaceFirst("\\.?$", ".");
        return new AttachFailure("JVM " + jvm.pid() + " did not start the agent." + said + " " + remedy + ".");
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
