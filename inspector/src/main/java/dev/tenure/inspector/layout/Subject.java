package dev.tenure.inspector.layout;

import dev.tenure.inspector.classpath.ClassFile;
import dev.tenure.inspector.classpath.ClassPath;
import dev.tenure.inspector.classpath.ClassPathException;
import dev.tenure.inspector.layout.ObjectLayout.Field;
import dev.tenure.inspector.scratch.ScratchJvm;
import dev.tenure.meter.ArrayName;
import dev.tenure.meter.Measurement;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/** A class, a lambda or an array, ready to be measured under any flags. */
public final class Subject {
    private static final Pattern LAMBDA = Pattern.compile("(.+?)(?:\\$\\$Lambda.*|#(.*))");

    private final String name;
    private final byte[] request;
    private final UnaryOperator<Field> naming;
    private final boolean contended;

    private Subject(String name, byte[] request, UnaryOperator<Field> naming, boolean contended) {
        this.name = name;
        this.request = request;
        this.naming = naming;
        this.contended = contended;
    }

    /** Takes a name such as {@code java.util.HashMap.Node}, {@code int[10]} or {@code app.Main#lambda$run$0}. */
    public static Subject named(String typed, ClassPath classPath) {
        ArrayName array = ArrayName.parse(typed);
        if (array != null) {
            return array(array, classPath);
        }
        Matcher lambda = LAMBDA.matcher(typed);
        if (lambda.matches()) {
            ClassFile host = classPath.named(lambda.group(1));
            String body = lambda.group(2) == null ? "" : lambda.group(2);
            String name = host.name() + (body.isEmpty() ? "$$Lambda" : "#" + body);
            return of(name, Lambdas.classOf(host, body), false, classPath);
        }
        ClassFile file = classPath.named(typed);
        if ((file.node().access & Opcodes.ACC_INTERFACE) != 0) {
            throw new ClassPathException(
                    file.name() + " is an interface, and has no instances. Name a class that implements it.");
        }
        return of(file.name(), file.node(), file.inJdk(), classPath);
    }

    private static Subject array(ArrayName array, ClassPath classPath) {
        String element = array.isPrimitive()
                ? array.element
                : classPath.named(array.element).name();
        return new Subject(
                array.withElement(element),
                request(array.standIn().getName(), array.length, List.of()),
                elementsOf(array, element),
                false);
    }

    /** Another array of references stood in for this one. */
    static UnaryOperator<Field> elementsOf(ArrayName array, String innermost) {
        String type = innermost + "[]".repeat(array.dimensions - 1);
        return field -> new Field(field.name(), field.offset(), field.bytes(), type, type + "[]");
    }

    private static Subject of(String name, ClassNode type, boolean inJdk, ClassPath classPath) {
        Skeleton skeleton = new Skeleton(type, inJdk, classPath);
        String loaded = type.name.replace('/', '.');
        UnaryOperator<Field> naming = measured -> {
            Field field = skeleton.restore(measured);
            String owner = field.declaredIn().equals(loaded) ? name : field.declaredIn();
            return new Field(field.name(), field.offset(), field.bytes(), field.type(), owner);
        };
        return new Subject(name, request(loaded, 0, skeleton.classFiles()), naming, skeleton.contended());
    }

    private static byte[] request(String className, int length, List<byte[]> classFiles) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(bytes)) {
            out.writeUTF(className);
            out.writeInt(length);
            out.writeInt(classFiles.size());
            for (byte[] classFile : classFiles) {
                out.writeInt(classFile.length);
                out.write(classFile);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    public ObjectLayout measureIn(ScratchJvm jvm) {
        String jar = jvm.meterJar().toAbsolutePath().toString();
        try {
            Measurement measured = Measurement.readFrom(jvm.ask(List.of("-javaagent:" + jar, "-jar", jar), request));
            return ObjectLayout.of(name, measured, naming);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Outside the JDK, {@code @Contended} takes effect only when the JVM is told to heed it. */
    public boolean ignoresContendedIn(ScratchJvm jvm) {
        return contended && !jvm.flags().contains("-XX:-RestrictContended");
    }
}
