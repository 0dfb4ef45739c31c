package dev.tenure.agent.sampling;

import dev.tenure.agent.Unavailable;
import dev.tenure.agent.jvmti.TenureNative;
import dev.tenure.recording.event.Frame;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/**
 * A stack as the JVM keeps it for an exception: chunks of raw method ids and bytecode indexes. That is several times
 * cheaper to take than a stack walk, and frames can be recognised in it without making their names.
 */
public final class Backtrace extends Throwable implements Cloneable {
    private static final long serialVersionUID = 1;

    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    private static final long CHUNKS = UNSAFE.objectFieldOffset(Throwable.class, "backtrace");
    private static final long DEPTH = UNSAFE.objectFieldOffset(Throwable.class, "depth");

    // A chunk's parallel arrays. The next chunk follows them, at an index that differs between releases.
    private static final int METHODS = 0;
    private static final int BYTECODE_INDEXES = 1;
    private static final int CLASSES = 2;
    private static final int METHOD_NAMES = 3;

    /** Copied and not constructed, so that JFR does not count each sample as an exception. */
    @SuppressWarnings("StaticAssignmentOfThrowable")
    public static final Backtrace BLANK = new Backtrace();

    private Backtrace() {}

    public static Backtrace take() {
        return (Backtrace) blank().fillInStackTrace();
    }

    private static Backtrace blank() {
        try {
            return (Backtrace) BLANK.clone();
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    /** Checks that this JVM keeps a stack as is assumed here, against the names that it makes for one. */
    public static void trial() throws Unavailable {
        Backtrace stack = take();
        StackTraceElement[] named = stack.getStackTrace();
        if (named.length == 0) {
            throw new Unavailable("it takes no stack traces; remove -XX:-StackTraceInThrowable");
        }
        int own = 0;
        while (own < named.length
                && named[own].getClassName().startsWith("dev.tenure.agent.")
                && !named[own].getClassName().contains(".stub.")) {
            own++;
        }
        // Frames are compared as text, because a record's equals would leave its class in a cache of the JDK after a
        // detach.
        int last = named.length - 1;
        if (stack.hashFrames(new long[named.length + 1]) != named.length
                || stack.agentFrames() != own
                || !stack.frameAt(last).toString().equals(frame(named[last]).toString())) {
            throw new Unavailable("it keeps stack traces in an unknown form");
        }
    }

    int depth() {
        return UNSAFE.getInt(this, DEPTH);
    }

    /** Fills the array with a hash of each frame, from the top, and returns how many there are. */
    int hashFrames(long[] hashes) {
        int count = Math.min(depth(), hashes.length);
        Object[] chunk = (Object[]) UNSAFE.getReference(this, CHUNKS);
        for (int done = 0; done < count; ) {
            short[] methods = (short[]) chunk[METHODS];
            int[] indexes = (int[]) chunk[BYTECODE_INDEXES];
            Object[] classes = (Object[]) chunk[CLASSES];
            long[] names = (long[]) chunk[METHOD_NAMES];
            for (int i = 0; i < methods.length && done < count; i++) {
                long place = ((long) ((Class<?>) classes[i]).getName().hashCode() << 32) + indexes[i];
                hashes[done++] = IdTable.mix(IdTable.mix(names[i] << 16 ^ methods[i]) + place);
            }
            chunk = done < count ? (Object[]) chunk[nextIndex(chunk)] : chunk;
        }
        return count;
    }

    /** From the allocating frame outward. Making their names is slow. */
    public List<Frame> frames() {
        return Arrays.stream(getStackTrace())
                .skip(agentFrames())
                .map(Backtrace::frame)
                .toList();
    }

    /**
     * Names one frame, by giving the JVM a stack that holds only that one. Most stacks that have a new frame have few, and
     * naming all of a deep one leaves several times the garbage of taking it.
     */
    Frame frameAt(int index) {
        Object[] chunk = (Object[]) UNSAFE.getReference(this, CHUNKS);
        int size = ((short[]) chunk[METHODS]).length;
        for (int skipped = 0; skipped < index / size; skipped++) {
            chunk = (Object[]) chunk[nextIndex(chunk)];
        }
        // The JVM stops at the first slot with no class, so it reads no other array beyond its first element.
        int at = index % size;
        Object[] single = chunk.clone();
        single[METHODS] = new short[] {((short[]) chunk[METHODS])[at], 0};
        single[BYTECODE_INDEXES] = new int[] {((int[]) chunk[BYTECODE_INDEXES])[at], 0};
        single[CLASSES] = new Object[] {((Object[]) chunk[CLASSES])[at], null};
        single[METHOD_NAMES] = new long[] {((long[]) chunk[METHOD_NAMES])[at], 0};
        Backtrace one = blank();
        UNSAFE.putReference(one, CHUNKS, single);
        UNSAFE.putInt(one, DEPTH, 1);
        return frame(one.getStackTrace()[0]);
    }

    private static Frame frame(StackTraceElement frame) {
        String module = Objects.requireNonNullElse(frame.getModuleName(), "");
        return new Frame(module, frame.getClassName(), frame.getMethodName(), frame.getLineNumber());
    }

    /** How many frames on top are the agent's own. */
    int agentFrames() {
        Object[] chunk = (Object[]) UNSAFE.getReference(this, CHUNKS);
        int count = 0;
        if (chunk != null) {
            Object[] classes = (Object[]) chunk[CLASSES];
            while (count < classes.length && isAgent(classes[count])) {
                count++;
            }
        }
        return count;
    }

    @SuppressWarnings("ReferenceEquality")
    private static boolean isAgent(@Nullable Object type) {
        return type instanceof Class<?> frame
                && (frame.getClassLoader() == Backtrace.class.getClassLoader()
                        || frame.getName().startsWith("java.lang.Tenure")
                        || frame == TenureNative.class);
    }

    private static int nextIndex(Object[] chunk) {
        int index = METHOD_NAMES + 1;
        while (!(chunk[index] instanceof Object[])) {
            index++;
        }
        return index;
    }
}
