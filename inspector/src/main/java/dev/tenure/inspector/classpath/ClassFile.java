package dev.tenure.inspector.classpath;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;

/** A class file, as bytes and parsed. */
public record ClassFile(byte[] bytes, ClassNode node, boolean inJdk) {
    private static final int MAGIC = 0xCAFEBABE;

    static ClassFile read(Path file, String name, boolean inJdk) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        ClassNode node = new ClassNode();
        try {
            ClassReader reader = new ClassReader(bytes);
            if (reader.readInt(0) != MAGIC) {
                throw new IllegalArgumentException();
            }
            reader.accept(node, ClassReader.SKIP_FRAMES);
        } catch (RuntimeException e) {
            throw new ClassPathException(
                    file + " is damaged, or too new a class file for this version of Tenure. Compile it again.", e);
        }
        if (!node.name.equals(name)) {
            throw new ClassPathException(file + " holds the class " + node.name.replace('/', '.')
                    + ". Give that name, and with --cp the directory that its package starts in.");
        }
        return new ClassFile(bytes, node, inJdk);
    }

    /** As {@link Class#getName} gives it. */
    public String name() {
        return node.name.replace('/', '.');
    }
}
