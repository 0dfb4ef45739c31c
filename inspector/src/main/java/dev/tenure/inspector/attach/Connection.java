package dev.tenure.inspector.attach;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import com.sun.tools.attach.AgentInitializationException;
import com.sun.tools.attach.AgentLoadException;
import com.sun.tools.attach.AttachOperationFailedException;
import com.sun.tools.attach.VirtualMachine;
import com.sun.tools.attach.spi.AttachProvider;
import dev.tenure.protocol.Places;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import sun.tools.attach.AttachProviderImpl;
import sun.tools.attach.HotSpotVirtualMachine;

/** The JDK's attach client, behind a safety check and a time limit. It holds nothing open between commands. */
public final class Connection {
    private final Jvm jvm;
    private final HotSpotVirtualMachine vm;

    private Connection(Jvm jvm, HotSpotVirtualMachine vm) {
        this.jvm = jvm;
        this.vm = vm;
    }

    /** Attaches, or fails without having touched the JVM when that would not be safe. */
    public static Connection to(Jvm jvm) {
        AttachCheck.require(jvm);
        return new Connection(jvm, (HotSpotVirtualMachine) Watchdog.await(jvm, Watchdog.PROMPT, () -> attach(jvm)));
    }

    private static VirtualMachine attach(Jvm jvm) throws Exception {
        String pid = Long.toString(jvm.pid());
        linkSocket(jvm);
        if (!Proc.AVAILABLE || AttachCheck.hasSocket(jvm)) {
            return client(pid);
        }
        // This file tells the JVM that the signal asks for its socket, not for a thread dump. The JDK's client can put
        // its own where a container does not see it. The lock keeps a second Tenure from sending a second signal.
        String trigger = ".attach_pid" + jvm.innerPid();
        try (FileChannel turn = FileChannel.open(jvm.temporaryFile(trigger), CREATE, WRITE, NOFOLLOW_LINKS)) {
            turn.lock();
            return client(pid);
        } finally {
            jvm.temporaryFile(trigger).toFile().delete();
            // The JDK deletes its own by the canonical name, and so misses it in a container.
            jvm.proc().resolve(trigger).toFile().delete();
        }
    }

    /**
     * The JDK's client for this system. {@link VirtualMachine#attach} would first search for providers and read the
     * counters again, which takes longer than most commands.
     */
    private static VirtualMachine client(String pid) throws Exception {
        try {
            Constructor<?> constructor = Class.forName("sun.tools.attach.VirtualMachineImpl")
                    .getDeclaredConstructor(AttachProvider.class, String.class);
            constructor.setAccessible(true);
            return (VirtualMachine) constructor.newInstance(new AttachProviderImpl(), pid);
        } catch (InvocationTargetException e) {
            throw e.getCause() instanceof Exception cause ? cause : e;
        } catch (ReflectiveOperationException changed) {
            return VirtualMachine.attach(pid);
        }
    }

    /**
     * Some releases of the JDK's client look in their own /tmp for the socket of any JVM that shares their pids, such as
     * a service under systemd's PrivateTmp. Finding none, they signal again, which prints a thread dump.
     */
    private static void linkSocket(Jvm jvm) throws IOException {
        Path ours = Path.of(Places.temporaryDirectory());
        if (jvm.innerPid() == jvm.pid() && !Files.isSameFile(ours, jvm.temporaryFile(""))) {
            String name = ".java_pid" + jvm.pid();
            Path link = ours.resolve(name);
            // Anybody may have left a link there, to anywhere.
            if (!Files.isSymbolicLink(link) || !Files.readSymbolicLink(link).equals(jvm.temporaryFile(name))) {
                Files.deleteIfExists(link);
                Files.createSymbolicLink(link, jvm.temporaryFile(name)).toFile().deleteOnExit();
            }
        }
    }

    public Jvm jvm() {
        return jvm;
    }

    /** Runs a diagnostic command that takes no time to speak of. */
    public String run(String command) {
        return run(command, Watchdog.PROMPT);
    }

    public String run(String command, Duration limit) {
        ByteArrayOutputStream answer = new ByteArrayOutputStream();
        pipe(command, limit, answer);
        // The JVM writes names in its modified UTF-8, where an emoji is two surrogates.
        return answer.toString(Charset.forName("CESU-8"));
    }

    /** Runs a command that not every JDK has; the answer is empty when this one does not. */
    public String runIfKnown(String command) {
        try {
            return run(command);
        } catch (AttachFailure.Rejected e) {
            return "";
        }
    }

    /** Runs a diagnostic command, copies its answer as it comes, and returns the number of bytes. */
    public long pipe(String command, Duration limit, OutputStream out) {
        long bytes = Watchdog.await(jvm, limit, () -> {
            linkSocket(jvm);
            try (InputStream answer = vm.executeJCmd(command)) {
                return answer.transferTo(out);
            } catch (AttachOperationFailedException e) {
                throw new AttachFailure.Rejected(String.valueOf(e.getMessage()).strip(), e);
            }
        });
        // A JVM that dies ends its answer as if that were complete.
        if (!jvm.alive()) {
            throw new AttachFailure.Exited(jvm.pid());
        }
        return bytes;
    }

    /**
     * Asks the JVM to load an agent. Some JVMs claim success after refusing, so only hearing from the agent proves it.
     *
     * @param jar the path as the JVM sees it
     * @return the JVM's complaint, or an empty string
     */
    public String loadAgent(String jar, String options) {
        return Watchdog.await(jvm, Watchdog.PROMPT, () -> {
            try {
                vm.loadAgent(jar, options);
                return "";
            } catch (AgentLoadException | AgentInitializationException | AttachOperationFailedException e) {
                return String.valueOf(e.getMessage()).strip();
            }
        });
    }
}
