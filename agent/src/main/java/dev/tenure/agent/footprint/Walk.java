package dev.tenure.agent.footprint;

import dev.tenure.agent.control.Call;
import dev.tenure.meter.ObjectMeter;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.SoftReference;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/**
 * Visits all that an object reaches, while the application runs on. It stops at classes, loaders and threads, which
 * reach nearly everything, and does not follow weak references. JOL's walker has no limits, and keeps a record of
 * each object.
 */
final class Walk {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    private static final long STRING_ARRAY = UNSAFE.objectFieldOffset(String.class, "value");

    /** The limits are looked at after this much work, counted in bytes visited. */
    private static final long BYTES_BETWEEN_CHECKS = 256 << 10;

    /** About what a class costs the heap: its tally, and the reflection data that the JDK keeps for its fields. */
    private static final long BYTES_PER_CLASS = 1 << 10;

    private static final class Tally {
        long @Nullable [] offsets;
        long objects;
        long bytes;
        long slots;
        long emptySlots;
    }

    private final Instrumentation instrumentation;
    private final ObjectMeter meter;
    private final Limits limits;
    private final Map<Class<?>, Tally> tallies = new HashMap<>();
    private final DuplicateStrings strings = new DuplicateStrings(this::mustStop);
    private SeenSet seen = new SeenSet(/* byIdentity= */ true, this::mustStop);
    private PagedStack pending = new PagedStack();
    private long objects;
    private long unchecked;
    private long unreadable;
    private String stoppedBy = "";

    Walk(Instrumentation instrumentation, ObjectMeter meter, Limits limits) {
        this.instrumentation = instrumentation;
        this.meter = meter;
        this.limits = limits;
    }

    void from(@Nullable Object root) {
        try {
            // Asked for by name, even a thread or a loader is entered.
            if (root != null && !(root instanceof Class)) {
                enter(root);
            }
            while (stoppedBy.isEmpty() && !pending.isEmpty()) {
                expand(pending.pop());
            }
        } catch (OutOfMemoryError e) {
            stoppedBy = "heap";
        } finally {
            seen = new SeenSet(/* byIdentity= */ true, this::mustStop);
            pending = new PagedStack();
        }
    }

    private void expand(Object object) {
        Tally tally = tallyOf(object.getClass());
        if (object instanceof Object[] array) {
            for (int i = 0; i < array.length && stoppedBy.isEmpty(); i++) {
                Object element = array[i];
                tally.slots++;
                tally.emptySlots += element == null ? 1 : 0;
                reach(element);
            }
            return;
        }
        if (tally.offsets == null) {
            tally.offsets = referenceOffsets(object.getClass());
        }
        for (long offset : tally.offsets) {
            reach(UNSAFE.getReference(object, offset));
        }
    }

    private void reach(@Nullable Object object) {
        boolean boundary = object instanceof Class
                || object instanceof ClassLoader
                || object instanceof Thread
                || object instanceof ThreadGroup
                || object instanceof Module
                || object instanceof ReferenceQueue;
        if (object != null && !boundary && stoppedBy.isEmpty()) {
            enter(object);
        }
    }

    private void enter(Object object) {
        long size = count(object);
        if (size > 0 && object instanceof String string) {
            strings.add(string, size, count(UNSAFE.getReference(string, STRING_ARRAY)));
        } else if (size > 0 && (object instanceof Object[] || !object.getClass().isArray())) {
            pending.push(object);
        }
    }

    /** Returns its size; 0 if it was seen before, or if the walk must stop. */
    private long count(@Nullable Object object) {
        long slots = seen.slotsNeeded() + strings.slotsNeeded() + pending.slots();
        if (slots * meter.referenceBytes() + tallies.size() * BYTES_PER_CLASS + strings.textBytes()
                > limits.tableBytes()) {
            stoppedBy = "heap";
        }
        if (object == null || !stoppedBy.isEmpty() || !seen.add(object)) {
            return 0;
        }
        if (objects == limits.maxObjects()) {
            stoppedBy = "objects";
            return 0;
        }
        long size = instrumentation.getObjectSize(object);
        Tally tally = tallyOf(object.getClass());
        tally.objects++;
        tally.bytes += size;
        objects++;
        unchecked += size;
        if (unchecked > BYTES_BETWEEN_CHECKS && !mustStop()) {
            unchecked = 0;
        }
        return size;
    }

    private boolean mustStop() {
        stoppedBy = stoppedBy.isEmpty() ? limits.reached() : stoppedBy;
        return !stoppedBy.isEmpty();
    }

    private Tally tallyOf(Class<?> type) {
        return tallies.computeIfAbsent(type, unused -> new Tally());
    }

    private long[] referenceOffsets(Class<?> type) {
        List<Long> offsets = new ArrayList<>();
        try {
            for (Field field : meter.instanceFields(type)) {
                if (!field.getType().isPrimitive() && holds(type, field)) {
                    offsets.add(meter.offsetOf(field));
                }
            }
        } catch (ReflectiveOperationException e) {
            // The type of one of its fields is missing.
            unreadable++;
        }
        return offsets.stream().mapToLong(Long::longValue).toArray();
    }

    /** A cleaner's links lead to every other cleaner in the JVM. */
    private static boolean holds(Class<?> type, Field field) {
        if (field.getDeclaringClass() == Reference.class) {
            return field.getName().equals("referent") && SoftReference.class.isAssignableFrom(type);
        }
        return !field.getDeclaringClass().getName().startsWith("jdk.internal.ref.");
    }

    void report(Call call, String field, boolean contents) throws IOException {
        call.row("walk", field, stoppedBy, meter.referenceBytes(), unreadable);
        for (Map.Entry<Class<?>, Tally> entry : tallies.entrySet()) {
            Tally tally = entry.getValue();
            call.row("class", entry.getKey().getTypeName(), tally.objects, tally.bytes, tally.slots, tally.emptySlots);
        }
        strings.report(call, contents);
    }
}
