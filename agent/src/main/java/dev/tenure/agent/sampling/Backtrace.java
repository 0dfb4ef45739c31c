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
        try {
            return (Backtrace) ((Backtrace) BLANK.clone()).fillInStackTrace();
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
        if (stack.hashFrames(new long[named.length + 1]) != named.length || stack.agentFrames() != own) {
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

    static Frame frame(StackTraceElement frame) {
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
