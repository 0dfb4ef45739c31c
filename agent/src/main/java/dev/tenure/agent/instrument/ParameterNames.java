package dev.tenure.agent.instrument;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.bytebuddy.jar.asm.Type;
import org.jspecify.annotations.Nullable;

/** The {@code MethodParameters} attributes of one class. */
final class ParameterNames {
    private static final String ATTRIBUTE = "MethodParameters";

    private record Parameter(@Nullable String name, int modifiers) {}

    /** By the name and descriptor of each method that has the attribute. */
    private final Map<String, List<Parameter>> byMethod = new HashMap<>();

    /** Whether they came from the loaded class itself. A file may have changed since the class was loaded. */
    final boolean certain;

    private ParameterNames(boolean certain) {
        this.certain = certain;
    }

    static ParameterNames read(byte[] classFile) {
        ParameterNames names = new ParameterNames(/* certain= */ false);
        ClassFile file = new ClassFile(classFile);
        for (int method : file.methods()) {
            int attribute = file.attribute(method, ATTRIBUTE);
            if (attribute >= 0) {
                List<Parameter> parameters = new ArrayList<>();
                for (int i = 0, at = attribute + 7; i < file.readByte(attribute + 6); i++, at += 4) {
                    parameters.add(new Parameter(file.text(at), file.readUnsignedShort(at + 2)));
                }
                names.byMethod.put(file.signature(method), parameters);
            }
        }
        return names;
    }

    /** This loads every class in the methods' signatures, and throws a {@link LinkageError} if one is missing. */
    static ParameterNames reflect(Class<?> type) {
        ParameterNames names = new ParameterNames(/* certain= */ true);
        for (Method method : type.getDeclaredMethods()) {
            names.add(method.getName() + Type.getMethodDescriptor(method), method);
        }
        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
            names.add("<init>" + Type.getConstructorDescriptor(constructor), constructor);
        }
        return names;
    }

    private void add(String signature, Executable method) {
        List<Parameter> parameters = new ArrayList<>();
        for (var parameter : method.getParameters()) {
            parameters.add(
                    new Parameter(parameter.isNamePresent() ? parameter.getName() : null, parameter.getModifiers()));
            if (parameter.isNamePresent() || parameter.getModifiers() != 0) {
                byMethod.put(signature, parameters);
            }
        }
    }

    /**
     * Returns the class file with these attributes, which is the same array if it has lost none; null if they do not
     * belong to it.
     *
     * <p>It adds no constant. The JVM merges the new constant pool into the old one without renumbering the names in
     * these attributes, so only an index that the old pool has stays right. The names are all still in that pool.
     */
    byte @Nullable [] addTo(byte[] classFile) {
        ClassFile file = new ClassFile(classFile);
        for (int method : file.methods()) {
            if (file.attribute(method, ATTRIBUTE) >= 0) {
                return classFile;
            }
        }
        try {
            Map<String, Integer> texts = texts(file);
            if (byMethod.isEmpty()) {
                return certain || !texts.containsKey(ATTRIBUTE) ? classFile : null;
            }
            return write(file, texts);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private byte @Nullable [] write(ClassFile file, Map<String, Integer> texts) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(file.bytes.length + 32 * byMethod.size());
        DataOutputStream out = new DataOutputStream(bytes);
        Integer attributeName = texts.get(ATTRIBUTE);
        if (attributeName == null) {
            return null;
        }
        int copied = 0;
        int written = 0;
        for (int method : file.methods()) {
            List<Parameter> parameters = byMethod.get(file.signature(method));
            if (parameters == null) {
                continue;
            }
            // The new attribute goes first, just after the count of the method's attributes.
            out.write(file.bytes, copied, method + 6 - copied);
            out.writeShort(file.readUnsignedShort(method + 6) + 1);
            copied = method + 8;
            out.writeShort(attributeName);
            out.writeInt(1 + 4 * parameters.size());
            out.writeByte(parameters.size());
            for (Parameter parameter : parameters) {
                int name = parameter.name() == null ? 0 : texts.getOrDefault(parameter.name(), -1);
                if (name < 0) {
                    return null;
                }
                out.writeShort(name);
                out.writeShort(parameter.modifiers());
            }
            written++;
        }
        out.write(file.bytes, copied, file.bytes.length - copied);
        return written == byMethod.size() ? bytes.toByteArray() : null;
    }

    /** The index of each text in the constant pool. */
    private static Map<String, Integer> texts(ClassFile file) throws IOException {
        Map<String, Integer> indexes = new HashMap<>();
        for (int index = 1; index < file.getItemCount(); index++) {
            int item = file.getItem(index);
            if (item > 0 && file.bytes[item - 1] == ClassFile.TEXT) {
                var in = new DataInputStream(new ByteArrayInputStream(file.bytes, item, file.bytes.length - item));
                indexes.putIfAbsent(in.readUTF(), index);
            }
        }
        return indexes;
    }
}
