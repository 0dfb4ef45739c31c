package dev.tenure.meter;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Where one JVM puts the parts of an object. It crosses from that JVM to the command as bytes. */
public final class Measurement {
    /** An instance field, or all the elements of an array. */
    public static final class Slot {
        public final String owner;
        public final String name;
        public final String type;
        public final long offset;
        public final long bytes;

        Slot(String owner, String name, String type, long offset, long bytes) {
            this.owner = owner;
            this.name = name;
            this.type = type;
            this.offset = offset;
            this.bytes = bytes;
        }
    }

    public final String javaVersion;
    public final String type;

    /** The mark word and the class pointer, without an array's length. */
    public final int headerBytes;

    public final int referenceBytes;
    public final int alignment;
    public final long instanceBytes;

    /** False if the size is only the end of the last field, aligned: no instance could be made to ask. */
    public final boolean sized;

    public final List<Slot> slots;

    Measurement(
            String javaVersion,
            String type,
            int headerBytes,
            int referenceBytes,
            int alignment,
            long instanceBytes,
            boolean sized,
            List<Slot> slots) {
        this.javaVersion = javaVersion;
        this.type = type;
        this.headerBytes = headerBytes;
        this.referenceBytes = referenceBytes;
        this.alignment = alignment;
        this.instanceBytes = instanceBytes;
        this.sized = sized;
        this.slots = slots;
    }

    public void writeTo(DataOutput out) throws IOException {
        out.writeInt(slots.size());
        for (Slot slot : slots) {
            out.writeUTF(slot.owner);
            out.writeUTF(slot.name);
            out.writeUTF(slot.type);
            out.writeLong(slot.offset);
            out.writeLong(slot.bytes);
        }
        out.writeUTF(javaVersion);
        out.writeUTF(type);
        out.writeInt(headerBytes);
        out.writeInt(referenceBytes);
        out.writeInt(alignment);
        out.writeLong(instanceBytes);
        out.writeBoolean(sized);
    }

    public static Measurement readFrom(DataInput in) throws IOException {
        List<Slot> slots = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            slots.add(new Slot(in.readUTF(), in.readUTF(), in.readUTF(), in.readLong(), in.readLong()));
        }
        return new Measurement(
                in.readUTF(),
                in.readUTF(),
                in.readInt(),
                in.readInt(),
                in.readInt(),
                in.readLong(),
                in.readBoolean(),
                slots);
    }
}
