package dev.tenure.simulator.flags;

/**
 * What decides the size of an object, beside its fields.
 *
 * @param headerBytes the mark word and the class pointer, without an array's length
 */
public record Geometry(int jdk, int headerBytes, int referenceBytes, int alignment) {
    public static final int LENGTH_BYTES = 4;

    /** From this release, an array's elements no longer start on a multiple of 8 unless they need to. */
    private static final int TIGHT_ARRAYS_SINCE = 23;

    /** Before this release, class pointers were compressed only along with references. */
    private static final int SEPARATE_CLASS_POINTERS_SINCE = 15;

    public static Geometry of(
            int jdk, boolean compact, boolean narrowClasses, boolean narrowReferences, int alignment) {
        int header = !narrowClasses ? 16 : compact ? 8 : 12;
        return new Geometry(jdk, header, narrowReferences ? 4 : 8, alignment);
    }

    /** References of 32 bits count in units of the alignment, so a heap beyond their reach turns them off. */
    public static Geometry of(Settings settings) {
        Flags flags = settings.flags();
        int alignment = (int) flags.get(Flag.ObjectAlignmentInBytes);
        boolean narrow = flags.isOn(Flag.UseCompressedOops) && settings.sizes().maxHeap() < (long) alignment << 32;
        boolean narrowClasses = flags.isOn(Flag.UseCompressedClassPointers)
                && (narrow || settings.jdk() >= SEPARATE_CLASS_POINTERS_SINCE);
        return of(settings.jdk(), flags.isOn(Flag.UseCompactObjectHeaders), narrowClasses, narrow, alignment);
    }

    /** The offset of an array's first element. */
    public long arrayBase(int elementBytes) {
        return Alignment.up(headerBytes + LENGTH_BYTES, jdk >= TIGHT_ARRAYS_SINCE ? elementBytes : Long.BYTES);
    }

    public long aligned(long bytes) {
        return Alignment.up(bytes, alignment);
    }

    /** Whether objects have the same sizes, but for the order of fields in old releases. */
    public boolean sizesLike(Geometry other) {
        return headerBytes == other.headerBytes
                && referenceBytes == other.referenceBytes
                && alignment == other.alignment
                && arrayBase(1) == other.arrayBase(1);
    }
}
