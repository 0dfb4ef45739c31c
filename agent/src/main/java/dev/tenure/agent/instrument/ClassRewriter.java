package dev.tenure.agent.instrument;

import dev.tenure.recording.event.Skipped;
import java.nio.BufferOverflowException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Adds the probes to one class file. It changes code alone, never the class's shape, and computes no frames.
 *
 * <p>ASM reads the class, but its writer is not used: that decodes the whole constant pool, and so made garbage of
 * ten times the class's size, enough to add collections to a short run. The bytes are copied around the insertions.
 */
public final class ClassRewriter {
    /** HotSpot does not compile a longer method. */
    private static final int JIT_LIMIT = 8_000;

    /** Past this a jump may need a wide form, and the method new frames. */
    private static final int JUMP_LIMIT = Short.MAX_VALUE;

    /** Enough for the constants of all the probes. */
    private static final int MAX_CONSTANT_BYTES = 1280;

    private record Change(int attribute, Code code, List<Insertion> insertions) {}

    private final ClassFile file;
    private final List<Change> changes = new ArrayList<>();
    private final List<Skipped> skipped = new ArrayList<>();
    private final List<Insertion> found = new ArrayList<>();
    private final boolean inJdk;
    private int added;
    private int insertions;

    private ClassRewriter(byte[] classFile, boolean inJdk) {
        this.inJdk = inJdk;
        file = new ClassFile(classFile);
        for (int method : file.methods()) {
            int code = file.attribute(method, "Code");
            if (code >= 0) {
                method(method, code);
            }
        }
    }

    /** Whether {@link #rewrite} would change the class. */
    public static boolean changes(byte[] classFile, boolean inJdk) {
        return new ClassRewriter(classFile, inJdk).changes();
    }

    /**
     * Returns null if the class allocates nothing.
     *
     * @param inJdk the JDK's static initialisers get no probe, nor does an exception that it throws at once. That leaves
     *     many classes in the shared archive, and many small methods within the limits for inlining.
     */
    public static byte @Nullable [] rewrite(byte[] classFile, boolean inJdk, Consumer<Skipped> skipped) {
        ClassRewriter rewriter = new ClassRewriter(classFile, inJdk);
        rewriter.skipped.forEach(skipped);
        return rewriter.changes() ? rewriter.write() : null;
    }

    /**
     * A class with a constructor reference is changed even if it gets no probe. The JVM then links the reference anew,
     * and does not take its hidden class from the shared archive, so that class gets the probe.
     */
    private boolean changes() {
        return !changes.isEmpty() || file.hasConstructorReference();
    }

    private void method(int method, int attribute) {
        Code code = new Code(file, attribute);
        int owner = file.header + 2;
        found.clear();
        if (Allocators.of(file, owner, method + 2) == null && !(inJdk && file.textIs(method + 2, "<clinit>"))) {
            // A probe between a new array and the copy into it would make C2 zero it first.
            boolean copies = file.textIs(file.constant(owner), "java/util/Arrays")
                    && file.text(method + 2).startsWith("copyOf");
            AllocationSites.find(code, copies, inJdk, found);
        }
        Insertion hook = JdkHooks.in(code, method);
        if (hook != null) {
            found.add(hook.offset() == 0 ? 0 : found.size(), hook);
        }
        int bytes = 0;
        for (int i = 0; i < found.size(); i++) {
            bytes += found.get(i).length();
        }
        boolean compiled = code.length <= JIT_LIMIT;
        if (bytes > 0 && code.length + bytes > (compiled ? JIT_LIMIT : JUMP_LIMIT)) {
            skipped.add(new Skipped(
                    file.getClassName().replace('/', '.') + "." + file.text(method + 2),
                    compiled ? "probes would make it too long to compile" : "too long for probes"));
        } else if (bytes > 0) {
            changes.add(new Change(attribute, code, new ArrayList<>(found)));
            added += bytes;
            insertions += found.size();
        }
    }

    private byte[] write() {
        ByteBuffer newConstants = ByteBuffer.allocate(MAX_CONSTANT_BYTES);
        Map<Probe, Integer> indexes = appendConstants(newConstants);
        int size = file.bytes.length + newConstants.flip().remaining() + added;
        try {
            // Nearly always exact, which saves a copy.
            return write(ByteBuffer.allocate(size), newConstants.duplicate(), indexes);
        } catch (BufferOverflowException e) {
            return write(ByteBuffer.allocate(size + Splice.GROWTH_PER_INSERTION * insertions), newConstants, indexes);
        }
    }

    @SuppressWarnings("ByteBufferBackingArray") // allocated just above
    private byte[] write(ByteBuffer out, ByteBuffer newConstants, Map<Probe, Integer> constants) {
        int count = file.getItemCount() + 2 + 4 * constants.size();
        if (count > Character.MAX_VALUE) {
            throw new IllegalArgumentException("its constant pool is full");
        }
        out.put(file.bytes, 0, file.header).putChar(8, (char) count).put(newConstants);
        int copied = file.header;
        for (Change change : changes) {
            out.put(file.bytes, copied, change.attribute() - copied);
            new Splice(change.code(), change.insertions(), out).write(constants);
            copied = change.attribute() + 6 + file.readInt(change.attribute() + 2);
        }
        out.put(file.bytes, copied, file.bytes.length - copied);
        return out.hasRemaining() ? Arrays.copyOf(out.array(), out.position()) : out.array();
    }

    /** Writes two constants for the probe's class and four for each probe that is used, and returns their indexes. */
    private Map<Probe, Integer> appendConstants(ByteBuffer out) {
        Map<Probe, Integer> indexes = new HashMap<>();
        int next = file.getItemCount();
        appendText(out, Probe.CLASS);
        out.put(ClassFile.CLASS).putChar((char) next);
        int probeClass = next + 1;
        next += 2;
        for (Change change : changes) {
            for (Insertion insertion : change.insertions()) {
                if (!indexes.containsKey(insertion.probe())) {
                    appendText(out, insertion.probe().method);
                    appendText(out, insertion.probe().descriptor);
                    out.put(ClassFile.NAME_AND_TYPE).putChar((char) next).putChar((char) (next + 1));
                    out.put(ClassFile.METHOD_REFERENCE)
                            .putChar((char) probeClass)
                            .putChar((char) (next + 2));
                    indexes.put(insertion.probe(), next + 3);
                    next += 4;
                }
            }
        }
        return indexes;
    }

    private static void appendText(ByteBuffer out, String ascii) {
        out.put(ClassFile.TEXT).putChar((char) ascii.length()).put(ascii.getBytes(StandardCharsets.US_ASCII));
    }
}
