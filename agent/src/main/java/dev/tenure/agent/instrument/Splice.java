package dev.tenure.agent.instrument;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import net.bytebuddy.jar.asm.Opcodes;

/** Writes a Code attribute with insertions in it, and moves every offset that it holds to match. */
final class Splice {
    /** The most by which an insertion grows a method's attributes: it may lengthen one stack map frame. */
    static final int GROWTH_PER_INSERTION = 2;

    // The kinds of stack map frame, by their first tag, and the two verification types that have an operand.
    private static final int SAME_WITH_ONE_ITEM = 64;
    private static final int RESERVED = 128;
    private static final int SAME_WITH_ONE_ITEM_EXTENDED = 247;
    private static final int SAME_EXTENDED = 251;
    private static final int FULL = 255;
    private static final int OBJECT = 7;
    private static final int UNINITIALIZED = 8;

    private final Code code;
    private final List<Insertion> insertions;
    private final ByteBuffer in;
    private final ByteBuffer out;

    /** The bytes inserted up to and including each insertion. */
    private final int[] shifts;

    Splice(Code code, List<Insertion> insertions, ByteBuffer out) {
        this.code = code;
        this.insertions = insertions;
        this.out = out;
        in = ByteBuffer.wrap(code.file.bytes).position(code.start - 14);
        shifts = new int[insertions.size()];
        for (int i = 0; i < shifts.length; i++) {
            shifts[i] = (i == 0 ? 0 : shifts[i - 1]) + insertions.get(i).length();
        }
    }

    /** Takes the index of each probe's constant. */
    void write(Map<Probe, Integer> constants) {
        int length = beginAttribute();
        // One for the copy of the object; a hook at a method's entry pushes up to three, or what the method itself
        // does.
        out.putShort((short) Math.min(0xffff, Math.max(3, unsigned() + 1)));
        copy(2);
        out.putInt(moved(in.getInt()));
        instructions(constants);
        for (int handlers = copyCount(); handlers > 0; handlers--) {
            offset();
            offset();
            offset();
            copy(2);
        }
        attributes();
        endAttribute(length);
    }

    private void instructions(Map<Probe, Integer> constants) {
        int first = out.position();
        for (Insertion insertion : insertions) {
            copy(code.start + insertion.offset() - in.position());
            out.put(insertion.arguments()).put((byte) Opcodes.INVOKESTATIC);
            out.putShort(
                    Objects.requireNonNull(constants.get(insertion.probe())).shortValue());
            out.put(insertion.store());
        }
        copy(code.start + code.length - in.position());
        for (int offset = 0; offset < code.length; offset = code.next(offset)) {
            for (int jump = code.jumps(offset) - 1; jump >= 0; jump--) {
                int distance = moved(code.target(offset, jump)) - moved(offset);
                int operand = first + moved(offset) + code.jumpOperand(offset, jump) - offset;
                if (code.jumpsShort(offset)) {
                    out.putShort(operand, (short) distance);
                } else {
                    out.putInt(operand, distance);
                }
            }
        }
    }

    /** Others than these, such as annotations on types, are dropped: their offsets are unknown, and the JVM ignores them. */
    private void attributes() {
        int countAt = out.position();
        int kept = 0;
        for (int left = copyCount(); left > 0; left--) {
            int name = in.position();
            int end = name + 6 + in.getInt(name + 2);
            boolean frames = code.file.textIs(name, "StackMapTable");
            boolean lines = code.file.textIs(name, "LineNumberTable");
            if (frames
                    || lines
                    || code.file.textIs(name, "LocalVariableTable")
                    || code.file.textIs(name, "LocalVariableTypeTable")) {
                int length = beginAttribute();
                if (frames) {
                    frames();
                } else {
                    table(lines);
                }
                endAttribute(length);
                kept++;
            }
            in.position(end);
        }
        out.putShort(countAt, (short) kept);
    }

    private void table(boolean lines) {
        for (int entries = copyCount(); entries > 0; entries--) {
            int start = unsigned();
            // What held from the method's entry still does.
            int from = start == 0 ? 0 : moved(start);
            out.putShort((short) from);
            if (!lines) {
                out.putShort((short) (moved(start + unsigned()) - from));
            }
            copy(lines ? 2 : 6);
        }
    }

    private void frames() {
        for (int frames = copyCount(), offset = -1; frames > 0; frames--) {
            int tag = in.get() & 0xff;
            int previous = offset < 0 ? -1 : moved(offset);
            offset += 1 + (tag < RESERVED ? tag % SAME_WITH_ONE_ITEM : unsigned());
            int delta = moved(offset) - previous - 1;
            int kind = tag < SAME_WITH_ONE_ITEM ? SAME_EXTENDED : tag < RESERVED ? SAME_WITH_ONE_ITEM_EXTENDED : tag;
            if (tag < RESERVED && delta < SAME_WITH_ONE_ITEM) {
                out.put((byte) ((tag & SAME_WITH_ONE_ITEM) + delta));
            } else {
                out.put((byte) kind).putShort((short) delta);
            }
            if (kind == FULL) {
                types(copyCount());
                types(copyCount());
            } else {
                types(kind == SAME_WITH_ONE_ITEM_EXTENDED ? 1 : kind - SAME_EXTENDED);
            }
        }
    }

    private void types(int count) {
        for (int i = 0; i < count; i++) {
            byte type = in.get();
            out.put(type);
            if (type == UNINITIALIZED) {
                offset();
            } else if (type == OBJECT) {
                copy(2);
            }
        }
    }

    /** Where the instruction at this offset is now. */
    private int moved(int offset) {
        int before = 0;
        for (int after = shifts.length; before < after; ) {
            int middle = (before + after) >>> 1;
            if (insertions.get(middle).precedes(offset)) {
                before = middle + 1;
            } else {
                after = middle;
            }
        }
        return offset + (before == 0 ? 0 : shifts[before - 1]);
    }

    /** Copies an attribute's header, and returns where its length goes. */
    private int beginAttribute() {
        copy(6);
        return out.position() - 4;
    }

    private void endAttribute(int length) {
        out.putInt(length, out.position() - length - 4);
    }

    private void offset() {
        out.putShort((short) moved(unsigned()));
    }

    private int copyCount() {
        int count = unsigned();
        out.putShort((short) count);
        return count;
    }

    private int unsigned() {
        return in.getChar();
    }

    private void copy(int bytes) {
        out.put(in.array(), in.position(), bytes);
        in.position(in.position() + bytes);
    }
}
