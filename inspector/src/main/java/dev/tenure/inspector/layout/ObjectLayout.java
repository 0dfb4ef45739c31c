package dev.tenure.inspector.layout;

import dev.tenure.meter.Measurement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import org.openjdk.jol.datamodel.Model64;
import org.openjdk.jol.datamodel.Model64_Lilliput;
import org.openjdk.jol.info.ClassData;
import org.openjdk.jol.info.ClassLayout;
import org.openjdk.jol.info.FieldData;
import org.openjdk.jol.info.FieldLayout;

/**
 * The bytes of one object.
 *
 * @param headerBytes the mark word, the class pointer and an array's length
 * @param sized false if the size is only the aligned end of the last field, as no instance could be made
 * @param fields by offset; an array has one, for all its elements
 * @param gapBytes unused bytes before the last field
 * @param tailBytes unused bytes after it
 */
public record ObjectLayout(
        String type,
        String javaVersion,
        long instanceBytes,
        int headerBytes,
        int referenceBytes,
        int alignment,
        boolean array,
        boolean sized,
        List<Field> fields,
        long gapBytes,
        long tailBytes) {
    private static final int LENGTH_BYTES = 4;
    private static final int MARK_BYTES = 8;

    public record Field(String name, long offset, long bytes, String type, String declaredIn) {}

    /** A run of bytes; one that is not a field has no type. */
    public record Part(long offset, long bytes, String type, String description) {}

    /** {@code naming} gives a field the name and type that the user knows it by. */
    static ObjectLayout of(String type, Measurement measured, UnaryOperator<Field> naming) {
        List<Field> fields = measured.slots.stream()
                .map(slot -> naming.apply(new Field(slot.name, slot.offset, slot.bytes, slot.type, slot.owner)))
                .sorted(Comparator.comparingLong(Field::offset))
                .toList();
        boolean array = measured.type.endsWith("[]");
        ClassLayout jol = inJol(array ? new ClassData(type, type, 0) : new ClassData(type), fields, measured);
        return new ObjectLayout(
                type,
                measured.javaVersion,
                jol.instanceSize(),
                jol.headerSize(),
                measured.referenceBytes,
                measured.alignment,
                array,
                measured.sized,
                fields,
                jol.getLossesInternal(),
                jol.getLossesExternal());
    }

    private static ClassLayout inJol(ClassData data, List<Field> fields, Measurement measured) {
        SortedSet<FieldLayout> placed = new TreeSet<>();
        for (Field field : fields) {
            FieldData declared = FieldData.create(field.declaredIn(), field.name(), field.type());
            placed.add(new FieldLayout(declared, field.offset(), field.bytes()));
        }
        boolean compressed = measured.referenceBytes == 4;
        var model = measured.headerBytes == MARK_BYTES
                ? new Model64_Lilliput(compressed, measured.alignment, false)
                : new Model64(compressed, measured.headerBytes == MARK_BYTES + 4, measured.alignment);
        return ClassLayout.create(data, placed, model, measured.instanceBytes, false);
    }

    public long paddingBytes() {
        return gapBytes + tailBytes;
    }

    public long fieldBytes() {
        return instanceBytes - headerBytes - paddingBytes();
    }

    /** Every byte of the object, in order. */
    public List<Part> parts() {
        List<Part> parts = new ArrayList<>();
        int classBytes = headerBytes - MARK_BYTES - (array ? LENGTH_BYTES : 0);
        if (classBytes == 0) {
            parts.add(new Part(0, MARK_BYTES, "", "(compact header: class, hash, age, lock)"));
        } else {
            parts.add(new Part(0, MARK_BYTES, "", "(mark word: hash, age, lock)"));
            parts.add(new Part(MARK_BYTES, classBytes, "", "(class pointer)"));
        }
        if (array) {
            parts.add(new Part(headerBytes - LENGTH_BYTES, LENGTH_BYTES, "", "(length)"));
        }
        long end = headerBytes;
        for (Field field : fields) {
            addUnused(parts, end, field.offset(), array ? Long.BYTES : field.bytes());
            String owner = field.declaredIn().substring(field.declaredIn().lastIndexOf('.') + 1);
            boolean inherited = !array && !field.declaredIn().equals(type);
            parts.add(new Part(
                    field.offset(), field.bytes(), field.type(), (inherited ? owner + "." : "") + field.name()));
            end = field.offset() + field.bytes();
        }
        addUnused(parts, end, instanceBytes, alignment);
        return parts;
    }

    /** Alignment explains a gap only if it is smaller than what follows, or than a word. */
    private static void addUnused(List<Part> parts, long from, long to, long alignedTo) {
        if (to > from) {
            boolean explained = to - from < Math.max(alignedTo, Long.BYTES);
            parts.add(
                    new Part(from, to - from, "", explained ? "(padding)" : "(@Contended padding, or the JVM's own)"));
        }
    }
}
