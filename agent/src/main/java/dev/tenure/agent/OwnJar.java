package dev.tenure.agent;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.zip.ZipEntry;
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
        return Objects.requireNonNull(resource(className.replace('.', '/') + ".class"), className);
    }

    /** Null if the jar has no such entry. */
    public static byte @Nullable [] resource(String name) {
        try {
            ZipEntry entry = open().getEntry(name);
            if (entry == null) {
                return null;
            }
            try (InputStream in = open().getInputStream(entry)) {
                byte[] bytes = new byte[(int) entry.getSize()];
                in.readNBytes(bytes, 0, bytes.length);
                return bytes;
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The class file with one short text of ASCII replaced in its constant pool, where its length precedes it. */
    public static byte[] withConstant(byte[] classFile, String text, String replacement) {
        return new String(classFile, StandardCharsets.ISO_8859_1)
                .replace("\0" + (char) text.length() + text, "\0" + (char) replacement.length() + replacement)
                .getBytes(StandardCharsets.ISO_8859_1);
    }
}
