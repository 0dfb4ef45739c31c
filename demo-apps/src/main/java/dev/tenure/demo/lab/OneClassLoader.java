package dev.tenure.demo.lab;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** Defines a small class of its own, as frameworks do for proxies and scripts. */
final class OneClassLoader extends ClassLoader {
    private static final byte[] CLASS_FILE = read();

    /** The class that each loader copies. */
    public static final class Generated {}

    private OneClassLoader() {}

    static Class<?> newClass() {
        return new OneClassLoader().defineClass(null, CLASS_FILE, 0, CLASS_FILE.length);
    }

    private static byte[] read() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (InputStream in = Generated.class.getResourceAsStream("OneClassLoader$Generated.class")) {
            for (int next = in.read(); next >= 0; next = in.read()) {
                bytes.write(next);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }
}
