package dev.tenure.agent.control;

import dev.tenure.agent.instrument.AllocationTransformer;
import dev.tenure.agent.instrument.ClassRewriter;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A loaded class to be retransformed, and the size of its class file. */
record Candidate(Class<?> type, int bytes) {
    /** Three times the usual class file. */
    static final int UNKNOWN_BYTES = 12 << 10;

    /** A new version of a class takes about its file's size in metaspace, and on top the JVM's own tables for it. */
    static long metaspace(int classFileBytes) {
        return classFileBytes + (1L << 10);
    }

    long metaspace() {
        return metaspace(bytes);
    }

    /** Null if the class's file shows that it would get no probe. */
    static @Nullable Candidate of(Class<?> type) {
        ClassLoader loader = type.getClassLoader();
        if (!AllocationTransformer.isPlain(loader)) {
            return type.isAnnotation() ? null : new Candidate(type, UNKNOWN_BYTES);
        }
        try {
            byte[] classFile = AllocationTransformer.classFile(type);
            if (classFile == null) {
                return new Candidate(type, UNKNOWN_BYTES);
            }
            return ClassRewriter.changes(classFile, loader == null) ? new Candidate(type, classFile.length) : null;
        } catch (IOException | RuntimeException e) {
            return new Candidate(type, UNKNOWN_BYTES);
        }
    }
}
