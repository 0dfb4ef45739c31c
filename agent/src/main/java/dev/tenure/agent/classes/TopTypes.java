package dev.tenure.agent.classes;

import dev.tenure.meter.Measurement;
import dev.tenure.meter.ObjectMeter;
import dev.tenure.recording.event.TypeLayout;
import java.lang.instrument.Instrumentation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Measures each class once it accounts for a noticeable share of the sampled bytes. */
public final class TopTypes {
    private static final int NOTICEABLE_ONE_IN = 2_000;
    private static final int MAX_MEASURED = 1_000;
    private static final int MAX_COUNTED = 10_000;

    /** Below this nothing is measured, which spares a short run the cost. */
    private static final long MIN_BYTES = 4 << 20;

    private final Instrumentation instrumentation;

    /** By name: the bytes sampled, and the size of an instance, which tells two classes of one name apart. */
    private final Map<String, long[]> sampled = new HashMap<>();

    private final Set<String> tried = new HashSet<>();
    private long total;
    private @Nullable ObjectMeter meter;

    public TopTypes(Instrumentation instrumentation) {
        this.instrumentation = instrumentation;
    }

    public void count(String type, long size, long weight) {
        total += weight;
        long[] seen = sampled.get(type);
        if (seen != null) {
            seen[0] += weight;
        } else if (!type.startsWith("[") && sampled.size() < MAX_COUNTED) {
            sampled.put(type, new long[] {weight, size});
        }
    }

    /** The layouts of the classes that have become noticeable. */
    public List<TypeLayout> measureNew(boolean exiting) {
        Map<String, Long> wanted = new HashMap<>();
        for (Map.Entry<String, long[]> type : sampled.entrySet()) {
            boolean noticeable = total >= MIN_BYTES && type.getValue()[0] >= total / NOTICEABLE_ONE_IN;
            if (noticeable && tried.size() < MAX_MEASURED && tried.add(type.getKey())) {
                wanted.put(type.getKey(), type.getValue()[1]);
            }
        }
        List<TypeLayout> layouts = new ArrayList<>();
        for (Class<?> type : wanted.isEmpty() ? new Class<?>[0] : instrumentation.getAllLoadedClasses()) {
            Long size = wanted.get(type.getName());
            TypeLayout layout = size != null && isSafeToReflect(type, exiting) ? measure(type) : null;
            if (layout != null && Long.valueOf(layout.instanceBytes()).equals(size)) {
                wanted.remove(type.getName());
                layouts.add(layout);
            }
        }
        return layouts;
    }

    /**
     * Reflection asks a class's loader for the types of its fields. An application's loader must be one that any
     * thread may call, and at exit it may have been closed.
     */
    private static boolean isSafeToReflect(Class<?> type, boolean exiting) {
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            ClassLoader loader = owner.getClassLoader();
            boolean jdks = loader == null || loader.getClass().getClassLoader() == null;
            if (!jdks && (exiting || !loader.isRegisteredAsParallelCapable())) {
                return false;
            }
        }
        return true;
    }

    private @Nullable TypeLayout measure(Class<?> type) {
        try {
            meter = meter == null ? new ObjectMeter(instrumentation) : meter;
            Measurement measured = meter.ofClass(type, /* mayInitialise= */ false);
            List<TypeLayout.Field> fields = new ArrayList<>();
            for (Measurement.Slot slot : measured.slots) {
                fields.add(new TypeLayout.Field(slot.owner, slot.name, slot.type, (int) slot.offset, (int) slot.bytes));
            }
            return new TypeLayout(type.getName(), measured.instanceBytes, fields);
        } catch (ReflectiveOperationException | LinkageError e) {
            // The type of a field is missing. The recording does without this layout.
            return null;
        }
    }
}
