package dev.tenure.meter;

import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.security.ProtectionDomain;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The program of a JVM that is started to measure one class. It reads the request from the first file named, and
 * writes a {@link Measurement} to the second.
 *
 * <p>A request is the class's name, an array's length, and the class files to define, each superclass before its
 * subclass.
 */
public final class LayoutMain {
    private static @Nullable Instrumentation instrumentation;

    private LayoutMain() {}

    public static void premain(String options, Instrumentation given) {
        instrumentation = given;
    }

    public static void main(String[] args) throws IOException, ReflectiveOperationException {
        Instrumentation jvm = Objects.requireNonNull(instrumentation);
        ObjectMeter meter = new ObjectMeter(jvm);
        try (DataInputStream in = new DataInputStream(new FileInputStream(args[0]));
                DataOutputStream out = new DataOutputStream(new FileOutputStream(args[1]))) {
            String name = in.readUTF();
            int length = in.readInt();
            // Loads all that measuring needs, while classes still get their initialisers.
            meter.ofClass(String.class, true).writeTo(new DataOutputStream(new ByteArrayOutputStream()));
            Loader loader = new Loader();

            ClassFileTransformer disarm = new Disarm();
            jvm.addTransformer(disarm);
            for (int left = in.readInt(); left > 0; left--) {
                byte[] classFile = new byte[in.readInt()];
                in.readFully(classFile);
                loader.define(classFile);
            }
            Class<?> type = Class.forName(name, false, loader);
            jvm.removeTransformer(disarm);

            (type.isArray() ? meter.ofArray(type, length) : meter.ofClass(type, true)).writeTo(out);
        }
        // An orderly exit might need a class that has lost its initialiser.
        Runtime.getRuntime().halt(0);
    }

    private static final class Loader extends ClassLoader {
        void define(byte[] classFile) {
            defineClass(null, classFile, 0, classFile.length);
        }
    }

    /** Turns a static initialiser into a method that nothing calls, by changing its name in the constant pool. */
    private static final class Disarm implements ClassFileTransformer {
        private final Charset bytewise = StandardCharsets.ISO_8859_1;

        @Override
        public byte[] transform(
                ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain, byte[] classFile) {
            return new String(classFile, bytewise)
                    .replace("\1\0\10<clinit>", "\1\0\10$clinit$")
                    .getBytes(bytewise);
        }
    }
}
