package dev.tenure.inspector.layout;

import dev.tenure.inspector.classpath.ClassFile;
import dev.tenure.inspector.classpath.ClassPath;
import dev.tenure.inspector.classpath.ClassPathException;
import dev.tenure.inspector.layout.ObjectLayout.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;

/**
 * A class and its superclasses, cut down to what decides their layout: the instance fields, and {@code @Contended}.
 * With no code and no other classes named, a skeleton runs nothing, needs no dependency, and loads on any JDK.
 */
final class Skeleton {
    private final List<byte[]> classFiles = new ArrayList<>();
    private final Map<String, FieldNode> declared = new HashMap<>();
    private boolean contended;

    /** The JDK's own classes are left out: the measuring JVM has them. */
    Skeleton(ClassNode type, boolean inJdk, ClassPath classPath) {
        Set<String> seen = new HashSet<>();
        for (ClassNode current = type; !inJdk; ) {
            classFiles.add(0, stripped(current));
            ClassFile parent =
                    seen.add(current.name) && current.superName != null ? classPath.find(current.superName) : null;
            if (parent == null) {
                throw new ClassPathException(("The superclass of " + current.name + ", " + current.superName
                                + ", is not in the JDK or on the class path. Add its jar to --cp.")
                        .replace('/', '.'));
            }
            current = parent.node();
            inJdk = parent.inJdk();
        }
    }

    /** Each superclass before its subclass. */
    List<byte[]> classFiles() {
        return classFiles;
    }

    boolean contended() {
        return contended;
    }

    /** Gives a measured field back the name and type that it was declared with. */
    Field restore(Field field) {
        FieldNode original = declared.get(field.name());
        return original == null
                ? field
                : new Field(
                        original.name,
                        field.offset(),
                        field.bytes(),
                        Type.getType(original.desc).getClassName(),
                        field.declaredIn());
    }

    private byte[] stripped(ClassNode type) {
        ClassWriter writer = new ClassWriter(0);
        writer.visit(Opcodes.V1_8, Opcodes.ACC_PUBLIC | Opcodes.ACC_SUPER, type.name, null, type.superName, null);
        contention(type.visibleAnnotations).forEach(marker -> marker.accept(writer.visitAnnotation(marker.desc, true)));
        for (FieldNode field : type.fields) {
            if ((field.access & Opcodes.ACC_STATIC) == 0) {
                // Obfuscated fields may differ in type alone, which is erased here.
                String alias = "skeleton$" + declared.size();
                declared.put(alias, field);
                String erased = field.desc.length() == 1 ? field.desc : "Ljava/lang/Object;";
                FieldVisitor copy = writer.visitField(0, alias, erased, null, null);
                contention(field.visibleAnnotations)
                        .forEach(marker -> marker.accept(copy.visitAnnotation(marker.desc, true)));
            }
        }
        return writer.toByteArray();
    }

    private List<AnnotationNode> contention(@Nullable List<AnnotationNode> annotations) {
        List<AnnotationNode> markers = Objects.requireNonNullElse(annotations, List.<AnnotationNode>of()).stream()
                .filter(annotation -> annotation.desc.endsWith("/Contended;"))
                .toList();
        contended |= !markers.isEmpty();
        return markers;
    }
}
