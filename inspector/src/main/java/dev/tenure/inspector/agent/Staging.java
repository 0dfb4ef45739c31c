package dev.tenure.inspector.agent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;

import dev.tenure.inspector.attach.Jvm;
import dev.tenure.inspector.attach.Proc;
import dev.tenure.protocol.OwnerLock;
import dev.tenure.protocol.Places;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.jspecify.annotations.Nullable;

/**
 * The agent's jar, copied to where a JVM can read it whatever its container and user. The JVM keeps the jar that it is
 * given on its class path for good, so it is given one with the entry stub alone.
 */
final class Staging implements Closeable {
    private static final String STUB_CLASS = "dev.tenure.agent.stub.AgentStub";
    private static final int LONGEST_FAILURE = 2_000;

    private final Jvm jvm;
    private final Path directory;
    private @Nullable OwnerLock lock;

    Staging(Jvm jvm) throws IOException {
        this.jvm = jvm;
        this.directory = Files.createTempDirectory(jvm.temporaryFile(""), Places.STAGING_PREFIX);
    }

    void fill(Path agentJar) throws IOException {
        lock = new OwnerLock(directory.resolve(Places.LOCK));
        Path agent = Files.copy(agentJar, directory.resolve(Places.AGENT_JAR));
        Path stub = directory.resolve(Places.STUB_JAR);
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().putValue("Agent-Class", STUB_CLASS);
        manifest.getMainAttributes().putValue("Can-Retransform-Classes", "true");
        try (JarFile whole = new JarFile(agentJar.toFile());
                JarOutputStream out = new JarOutputStream(Files.newOutputStream(stub, CREATE_NEW), manifest)) {
            for (JarEntry entry : Collections.list(whole.entries())) {
                if (entry.getName().startsWith(STUB_CLASS.replace('.', '/'))) {
                    out.putNextEntry(new JarEntry(entry.getName()));
                    whole.getInputStream(entry).transferTo(out);
                }
            }
        }
        if (Proc.AVAILABLE) {
            // The directory last: once it is the other user's, they can swap what is in it.
            for (Path file : List.of(agent, stub, directory.resolve(Places.LOCK), directory)) {
                Files.setAttribute(file, "unix:uid", (int) jvm.proc().effective("Uid"), NOFOLLOW_LINKS);
            }
        }
    }

    /** The directory, as the JVM names it. */
    Path inJvm() {
        return Path.of(Places.temporaryDirectory()).resolve(directory.getFileName());
    }

    /** Whether the stub did its first step, which is to delete its own jar. */
    boolean stubTouchedFiles() {
        return !Files.exists(directory.resolve(Places.STUB_JAR), NOFOLLOW_LINKS);
    }

    /** Why the agent did not start, in its own words; empty if it left none. */
    String failure() throws IOException {
        Path file = directory.resolve(Places.FAILURE);
        if (!Files.isRegularFile(file, NOFOLLOW_LINKS)) {
            return "";
        }
        try (InputStream in = Files.newInputStream(file, NOFOLLOW_LINKS)) {
            return new String(in.readNBytes(LONGEST_FAILURE), UTF_8);
        }
    }

    /** An agent that starts does this itself, in case the command is killed. */
    @Override
    public void close() {
        if (Files.isDirectory(directory, NOFOLLOW_LINKS)) {
            for (String name : List.of(Places.AGENT_JAR, Places.STUB_JAR, Places.FAILURE, Places.LOCK)) {
                directory.resolve(name).toFile().delete();
            }
            directory.toFile().delete();
        }
        if (lock != null) {
            lock.close();
        }
    }
}
