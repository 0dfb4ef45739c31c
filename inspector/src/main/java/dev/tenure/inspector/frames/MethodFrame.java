package dev.tenure.inspector.frames;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One method's frame. A line is null where the class was compiled without line numbers.
 *
 * @param localSlots the size of the local variable array; a long or a double takes two
 * @param operandSlots the most that the operand stack holds
 * @param frameBytes interpreted, at the method's call to itself if it makes one
 * @param maxDepth how many such frames fit on the stack
 */
public record MethodFrame(
        String name,
        String descriptor,
        String signature,
        int localSlots,
        int operandSlots,
        int frameBytes,
        long maxDepth,
        boolean recursive,
        List<Local> locals,
        List<Call> calls,
        List<Constant> constants,
        List<StaleSlot> staleSlots,
        List<Instruction> instructions) {

    /**
     * A variable, and the lines where it is in scope.
     *
     * @param name null for a temporary of the compiler's, or if the class has no table of names
     * @param reused whether an earlier variable had this slot
     */
    public record Local(
            int slot,
            int slots,
            @Nullable String name,
            String type,
            @Nullable Integer fromLine,
            @Nullable Integer toLine,
            boolean reused) {}

    public record Call(@Nullable Integer line, CallKind kind, String target) {}

    /** An entry of the constant pool, under the index that {@code javap} shows. */
    public record Constant(int index, String kind, String value) {}

    /**
     * A slot that is never read again, yet keeps an object from the collector during a later call or allocation.
     *
     * @param outOfScope false if the class has no table of scopes to tell by
     */
    public record StaleSlot(
            int slot,
            @Nullable String name,
            @Nullable Integer storedAtLine,
            @Nullable Integer heldAtLine,
            boolean outOfScope) {}

    /** An instruction, and the operand stack after it, with its top last. */
    public record Instruction(@Nullable Integer line, String text, List<String> operands) {}

    public enum CallKind {
        STATIC,
        SPECIAL,
        VIRTUAL,
        INTERFACE,
        DYNAMIC;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
