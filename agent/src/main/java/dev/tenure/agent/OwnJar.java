package dev.tenure.agent;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/**
 * The agent's own class files. An attached agent's jar is deleted once it has started; its loader can still load
 * classes then, but no longer read them as resources. So the jar is kept open, until the agent is collected.
 */
public final class OwnJar {
    private static @Nullable ZipFile jar;

    private OwnJar() {}

    static synchronized ZipFile open() throws IOException {
        try {
            if (jar == null) {
                jar = new ZipFile(new File(OwnJar.class
                        .getProtectionDomain()
                        .getCodeSource()
                        .getLocation()
                        .toURI()));
            }
            return jar;
        } catch (URISyntaxException e) {
            throw new IOException(e);
        }
    }

    public static byte[] classFile(String className) {
        try (InputStream in = open().getInputStream(open().getEntry(className.replace('.', '/') + ".class"))) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
