package dev.tenure.agent.instrument;

import dev.tenure.recording.event.Skipped;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Sends classes that are already loaded through the transformers again. */
public final class Retransformer {
    private final Instrumentation instrumentation;
    private final Consumer<Skipped> skipped;

    public Retransformer(Instrumentation instrumentation, Consumer<Skipped> skipped) {
        this.instrumentation = instrumentation;
        this.skipped = skipped;
    }

    /** Those of the classes that may get probes. */
    public static List<Class<?>> allocating(List<Class<?>> classes) {
        List<Class<?>> candidates = new ArrayList<>();
        for (Class<?> type : classes) {
            if (mayAllocate(type)) {
                candidates.add(type);
            }
        }
        return candidates;
    }

    /** The loaded classes that the transformer looks at. */
    public List<Class<?>> covered() {
        List<Class<?>> candidates = new ArrayList<>();
        for (Class<?> type : instrumentation.getAllLoadedClasses()) {
            if (instrumentation.isModifiableClass(type)
                    && AllocationTransformer.covers(
                            type.getClassLoader(), type.getName().replace('.', '/'))) {
                candidates.add(type);
            }
        }
        return candidates;
    }

    /**
     * Retransforming costs metaspace for good, even when nothing changes. Only the JDK's files are read to spare it:
     * an application's loader may be slow, take locks, or give other bytes than it defined.
     */
    private static boolean mayAllocate(Class<?> type) {
        try {
            byte[] classFile = type.getClassLoader() == null ? AllocationTransformer.classFile(type) : null;
            return classFile == null || ClassRewriter.changes(classFile, /* inJdk= */ true);
        } catch (IOException | RuntimeException e) {
            return true;
        }
    }

    /** One class that the JVM rejects fails its whole batch, so a failed batch is halved until that class is alone. */
    public void retransform(List<Class<?>> batch) {
        if (batch.isEmpty()) {
            return;
        }
        try {
            instrumentation.retransformClasses(batch.toArray(new Class<?>[0]));
        } catch (UnmodifiableClassException | RuntimeException | LinkageError | InternalError e) {
            if (batch.size() == 1) {
                skipped.accept(new Skipped(batch.get(0).getName(), e.toString()));
            } else {
                retransform(batch.subList(0, batch.size() / 2));
                retransform(batch.subList(batch.size() / 2, batch.size()));
            }
        }
    }
}
