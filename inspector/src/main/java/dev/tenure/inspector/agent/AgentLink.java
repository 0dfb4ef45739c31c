package dev.tenure.inspector.agent;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.tenure.inspector.attach.AttachFailure;
import dev.tenure.inspector.attach.Jvm;
import dev.tenure.inspector.attach.Proc;
import dev.tenure.inspector.attach.Watchdog;
import dev.tenure.inspector.status.Beans;
import dev.tenure.protocol.Message;
import dev.tenure.protocol.Message.Kind;
import dev.tenure.protocol.Places;
import dev.tenure.protocol.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The agent in a live JVM. One that was attached stays as long as any link to it is open, and no longer. */
public final class AgentLink implements AutoCloseable {
    /** An agent can be leaving just as we arrive. */
    private static final int LOADS = 2;

    private static final Duration WAKING = Duration.ofSeconds(10);
    private static final Duration POLL = Duration.ofMillis(10);

    private final Jvm jvm;
    private final Wire lease;
    private final Leftovers leftovers;

    private AgentLink(Jvm jvm, Wire lease) {
        this.jvm = jvm;
        this.lease = lease;
        leftovers = new Leftovers(jvm);
    }

    /** The agent that is there already, if any. */
    public static Optional<AgentLink> find(Jvm jvm, boolean allowFullCollection) {
        try (Leftovers earlier = new Leftovers(jvm)) {
            earlier.remove();
        }
        Wire lease = greeted(jvm);
        if (lease == null && WakeFile.isAwaited(jvm) && !AgentLoader.lacksRoom(jvm, allowFullCollection)) {
            lease = woken(jvm);
        }
        return lease == null ? Optional.empty() : Optional.of(new AgentLink(jvm, lease));
    }

    /**
     * The agent, loaded first if need be.
     *
     * @param allowFullCollection go on even if the agent's classes take metaspace to the size that starts one
     */
    public static AgentLink load(Jvm jvm, Path agentJar, boolean allowFullCollection) {
        Optional<AgentLink> link = find(jvm, allowFullCollection);
        String complaint = "";
        for (int load = 0; link.isEmpty() && complaint.isEmpty() && load < LOADS; load++) {
            complaint = AgentLoader.load(jvm, agentJar, allowFullCollection);
            link = Optional.ofNullable(greeted(jvm)).map(lease -> new AgentLink(jvm, lease));
        }
        if (link.isEmpty()) {
            jvm.requireRunning();
            throw AgentLoader.silent(jvm, complaint);
        }
        return link.get();
    }

    /** Asks an agent from the launch to open its socket. */
    private static @Nullable Wire woken(Jvm jvm) {
        try (WakeFile wake = new WakeFile(jvm)) {
            long deadline = System.nanoTime() + WAKING.toNanos();
            Wire wire = null;
            // Each round asks again, as the agent may have been closing its socket behind another command.
            while (wire == null && System.nanoTime() - deadline < 0 && wake.create()) {
                Watchdog.pause(jvm, POLL);
                wire = greeted(jvm);
            }
            return wire;
        }
    }

    private static @Nullable Wire greeted(Jvm jvm) {
        Places places = jvm.places();
        Path directory = jvm.temporaryFile(places.socketDirectory());
        return isTheJvms(jvm, directory)
                ? Watchdog.await(jvm, Watchdog.PROMPT, () -> greeted(jvm, directory.resolve(places.socket())))
                : null;
    }

    /** Anybody can make a directory of that name. */
    private static boolean isTheJvms(Jvm jvm, Path directory) {
        try {
            return Files.isDirectory(directory, NOFOLLOW_LINKS)
                    && (!Proc.AVAILABLE
                            || (int) Files.getAttribute(directory, "unix:uid", NOFOLLOW_LINKS)
                                    == (int) jvm.proc().effective("Uid"));
        } catch (IOException e) {
            return false;
        }
    }

    private static @Nullable Wire greeted(Jvm jvm, Path socket) {
        Wire wire = null;
        try {
            wire = Wire.connect(socket);
            if (wire.receive().text().equals(Message.VERSION)) {
                return wire;
            }
            wire.close();
            throw new AttachFailure("JVM " + jvm.pid() + " holds the agent of another version of Tenure. "
                    + "Use that version, or restart the JVM.");
        } catch (IOException e) {
            // Left by a killed JVM, or the agent is leaving.
            if (wire != null) {
                wire.close();
            }
            return null;
        }
    }

    public Jvm jvm() {
        return jvm;
    }

    /** Makes a request; the arguments travel as text. */
    public Exchange start(String request, Object... arguments) {
        Wire wire = greeted(jvm);
        Object[] words = Stream.concat(Stream.of(request), Stream.of(arguments)).toArray();
        return Watchdog.await(jvm, Watchdog.PROMPT, () -> {
            if (wire == null) {
                throw new IOException("its agent has gone");
            }
            wire.send(Message.of(Kind.REQUEST, words));
            return new Exchange(jvm, wire);
        });
    }

    /** Makes a request, and returns the rows of the answer. */
    public List<List<String>> ask(Duration limit, String request, Object... arguments) {
        try (Exchange exchange = start(request, arguments)) {
            return exchange.rows(limit);
        }
    }

    public Beans beans() {
        return Beans.of(ask(Watchdog.PROMPT, "beans"));
    }

    /** Returns when the agent has let go. */
    @Override
    public void close() {
        lease.hangUp();
        try (lease) {
            Watchdog.await(jvm, Watchdog.PROMPT, () -> {
                try {
                    return lease.receive();
                } catch (IOException expected) {
                    return lease;
                }
            });
        } catch (AttachFailure e) {
            // It is stopped or gone; a stopped one lets go when it resumes.
        }
        try (leftovers) {
            // A JVM that was killed could not remove its socket.
            leftovers.remove();
        }
    }
}
