package dev.tenure.analysis.layout;

import dev.tenure.analysis.run.Recording;
import dev.tenure.analysis.run.SampleTable;
import dev.tenure.recording.event.Allocation;
import dev.tenure.recording.event.Start;
import dev.tenure.recording.event.TypeLayout;
import dev.tenure.simulator.flags.Geometry;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/** The header, contents and padding of each sampled object. */
public final class Shapes {
    private final SampleTable samples;
    private final List<String> names;
    private final boolean hasSizes;
    private final Geometry recorded;
    private final Map<String, TypeLayout> layouts = new HashMap<>();

    /** By name id, as they are asked of every sample; null until then. */
    private final @Nullable Type[] types;

    /**
     * @param elementBytes 0 for references, whose size depends on the JVM, and for what is no array
     */
    private record Type(
            boolean array, int elementBytes, @Nullable TypeLayout layout, long fieldBytes) {}

    public Shapes(Recording recording) {
        samples = recording.samples();
        hasSizes = recording.hasSizes();
        names = recording.symbols().names();
        types = new Type[names.size()];
        Start start = recording.start();
        recorded = Geometry.of(
                start.jdk(),
                "true".equals(start.flag("UseCompactObjectHeaders")),
                !"false".equals(start.flag("UseCompressedClassPointers")),
                !"false".equals(start.flag("UseCompressedOops")),
                (int) Math.max(8, Math.min(256, recording.flag("ObjectAlignmentInBytes", 8))));
        recording.all(TypeLayout.class).forEach(layout -> layouts.put(layout.type(), layout));
    }

    public Geometry geometry() {
        return recorded;
    }

    /** Null for an array, and for a class that was sampled too rarely to be measured. */
    public @Nullable TypeLayout layout(int sample) {
        TypeLayout layout = type(sample).layout();
        return layout != null && layout.instanceBytes() == samples.size(sample) ? layout : null;
    }

    /** With an array's length. */
    public long headerBytes(int sample) {
        return (long) recorded.headerBytes() + (isArray(sample) ? Geometry.LENGTH_BYTES : 0);
    }

    /** -1 if the class's layout is unknown. */
    public long paddingBytes(int sample) {
        if (!hasSizes) {
            return -1;
        }
        TypeLayout layout = layout(sample);
        if (!isArray(sample) && layout == null) {
            return -1;
        }
        long contents = layout == null
                ? length(sample) * elementBytes(sample, recorded)
                : type(sample).fieldBytes();
        return Math.max(0, samples.size(sample) - headerBytes(sample) - contents);
    }

    /** The size of each sample in a JVM that lays objects out otherwise. */
    public IntToLongFunction sizesIn(Geometry other) {
        Map<String, Long> modelled = new HashMap<>();
        layouts.forEach((type, layout) -> modelled.put(type, LayoutModel.resize(layout, recorded, other)));
        return sample -> {
            if (isArray(sample)) {
                int element = elementBytes(sample, other);
                return other.aligned(other.arrayBase(element) + length(sample) * element);
            }
            return layout(sample) == null ? guess(sample, other) : modelled.getOrDefault(name(sample), 0L);
        };
    }

    /** For a rare class: half of them end in padding, and half of their fields' bytes are references. */
    private long guess(int sample, Geometry other) {
        long fields = Math.max(
                0, samples.size(sample) - recorded.headerBytes() - (name(sample).hashCode() & 4));
        long widened = fields / 2 * other.referenceBytes() / recorded.referenceBytes() + fields / 2;
        return other.aligned(other.headerBytes() + widened);
    }

    /** The longest that fits the size and has the recorded low bits. */
    private long length(int sample) {
        int element = elementBytes(sample, recorded);
        long most = Math.max(0, samples.size(sample) - recorded.arrayBase(element)) / element;
        int bits = samples.lengthBits(sample);
        return bits < 0 ? most : Math.max(0, most - ((most - bits) & Allocation.LENGTH_MASK));
    }

    private int elementBytes(int sample, Geometry geometry) {
        int bytes = type(sample).elementBytes();
        return bytes > 0 ? bytes : geometry.referenceBytes();
    }

    private boolean isArray(int sample) {
        return type(sample).array();
    }

    private Type type(int sample) {
        Type type = types[samples.type(sample)];
        if (type == null) {
            type = describe(name(sample));
            types[samples.type(sample)] = type;
        }
        return type;
    }

    private Type describe(String name) {
        int elementBytes = switch (name) {
            case "[Z", "[B" -> 1;
            case "[C", "[S" -> 2;
            case "[I", "[F" -> 4;
            case "[J", "[D" -> 8;
            default -> 0;
        };
        TypeLayout layout = layouts.get(name);
        long fieldBytes = layout == null
                ? 0
                : layout.fields().stream().mapToLong(TypeLayout.Field::bytes).sum();
        return new Type(name.startsWith("["), elementBytes, layout, fieldBytes);
    }

    private String name(int sample) {
        return names.get(samples.type(sample));
    }
}
