package dev.tenure.agent.instrument;

import dev.tenure.recording.event.Skipped;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Sends classes that are already loaded through the transformers again. */
public final class Retransformer {
    private static final String LOSES_NAMES = "changing it would erase its parameter names on this JDK";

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

    /** The loaded classes that the transformer looks at, but for the one that it retransforms as it is installed. */
    public List<Class<?>> covered() {
        List<Class<?>> candidates = new ArrayList<>();
        for (Class<?> type : instrumentation.getAllLoadedClasses()) {
            if (instrumentation.isModifiableClass(type)
                    && !type.equals(HiddenClasses.DEFINER)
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

    /** A class whose parameter names cannot be kept is left alone, and reported as skipped. */
    public void retransform(List<Class<?>> classes) {
        ParameterNameKeeper keeper = new ParameterNameKeeper();
        List<Class<?>> batch = new ArrayList<>();
        for (Class<?> type : classes) {
            if (keeper.remember(type)) {
                batch.add(type);
            } else {
                skipped.accept(new Skipped(type.getName(), LOSES_NAMES));
            }
        }
        if (keeper.isNeeded()) {
            instrumentation.addTransformer(keeper, /* canRetransform= */ true);
        }
        try {
            retransform(batch, keeper);
        } finally {
            instrumentation.removeTransformer(keeper);
        }
    }

    /** One class that the JVM rejects fails its whole batch, so a failed batch is halved until that class is alone. */
    private void retransform(List<Class<?>> batch, ParameterNameKeeper keeper) {
        Throwable failure = batch.isEmpty() ? null : attempt(batch);
        if (failure == null) {
            return;
        }
        Class<?> mismatched = keeper.takeMismatched();
        if (mismatched != null) {
            List<Class<?>> again = new ArrayList<>(batch);
            if (!keeper.rememberAgain(mismatched)) {
                again.remove(mismatched);
                skipped.accept(new Skipped(mismatched.getName(), LOSES_NAMES));
            }
            retransform(again, keeper);
        } else if (batch.size() == 1) {
            skipped.accept(new Skipped(batch.get(0).getName(), failure.toString()));
        } else {
            retransform(batch.subList(0, batch.size() / 2), keeper);
            retransform(batch.subList(batch.size() / 2, batch.size()), keeper);
        }
    }

    /** Returns why the JVM rejected the batch, or null. */
    private @Nullable Throwable attempt(List<Class<?>> batch) {
        CostMeter.Reading before = CostMeter.before();
        Throwable failure = null;
        try {
            instrumentation.retransformClasses(batch.toArray(new Class<?>[0]));
        } catch (UnmodifiableClassException | RuntimeException | LinkageError | InternalError e) {
            failure = e;
        }
        CostMeter.after(before, /* paused= */ failure == null);
        return failure;
    }
}
