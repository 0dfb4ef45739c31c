package dev.tenure.agent.probe;

import java.lang.ref.Reference;
import java.lang.reflect.Array;
import java.util.Objects;
import java.util.Spliterator;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import jdk.internal.misc.Unsafe;
import jdk.internal.vm.annotation.DontInline;
import jdk.internal.vm.annotation.ForceInline;
import jdk.internal.vm.annotation.Hidden;
import org.jspecify.annotations.Nullable;

/**
 * Counts down the bytes that each thread allocates, and offers a sink the allocation at which the count runs out.
 *
 * <p>The new object is never passed to a method that is not inlined, as it would then escape and C2 would allocate
 * what it could have removed. The slow path reads it from the probe's frame; there a removed object is null.
 *
 * <p>In {@code java.lang}, every class loader sees this class and the JIT compiler obeys its annotations. It cannot
 * be unloaded, so it knows only the JDK's types, and has no nested class. A sink is a subclass; a plain instance is
 * the callback of one stack walk.
 */
@SuppressWarnings("ReachabilityFenceUsage") // a fence keeps a local in the frame; it guards no resource
public class TenureProbe
        implements Function<Stream<StackWalker.StackFrame>, @Nullable Object>, Consumer<StackWalker.StackFrame> {
    /** What an instance is charged, whatever its real size. */
    private static final long INSTANCE = 32;

    private static final long ARRAY_HEADER = 16;

    /** Finite, as a running thread can overwrite the count that {@link #connect} sets, and must still be sampled. */
    private static final long IDLE_INTERVAL = 256 << 10;

    private static final int LONGEST_ELIMINATED = 64;

    /** The flag with which the JDK asks the JVM for a hidden class. */
    private static final int HIDDEN_CLASS = 2;

    // A stripe is chosen by thread id. It is two cache lines long, as the array may begin anywhere in one.
    private static final int STRIPE_COUNT = 1024;
    private static final int STRIDE = 16;
    private static final int MASK = (STRIPE_COUNT - 1) * STRIDE;
    private static final int LEFT = 0;
    static final int MUTED = 1;
    private static final int SEED = 2;
    private static final int BUILT = 3;
    private static final int CLONING = 4;
    static final long[] STRIPES = new long[STRIPE_COUNT * STRIDE];

    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    private static final long THREAD_ID = UNSAFE.objectFieldOffset(Thread.class, "tid");
    private static final long STRING_BYTES = UNSAFE.objectFieldOffset(String.class, "value");
    private static final long FRAME_LOCALS = UNSAFE.objectFieldOffset(jdkClass("LiveStackFrameInfo"), "locals");
    private static final StackWalker WALKER = liveWalker();

    /** Before JDK 22 a walk reads six frames at least. Empty ones of ours spare it the application's locals. */
    private static final boolean PADDED = Runtime.version().feature() < 22;

    private static volatile @Nullable TenureProbe sink;
    private static volatile @Nullable Function<Object[], byte @Nullable []> hiddenClasses;
    private static volatile long meanInterval;

    /** How many frames lie between a walk and the probe. */
    private static int framesAbove;

    private StackWalker.@Nullable StackFrame frame;

    protected TenureProbe() {}

    /** Returns the chance with which this allocation was sampled, or 0 to pass it over. Must not block. */
    protected double choose(Class<?> type, long nominalBytes) {
        return 0;
    }

    /**
     * Takes a chosen allocation. Must not block.
     *
     * @param object null if C2 removed it
     * @param nested whether the arrays within it were allocated with it
     */
    protected void sample(@Nullable Object object, Class<?> type, long nominalBytes, double chance, boolean nested) {}

    /** Starts offering allocations to the sink, at intervals of this mean, or stops if it is null. */
    public static void connect(@Nullable TenureProbe newSink, long mean) {
        meanInterval = mean;
        for (int stripe = 0; newSink != null && stripe < STRIPES.length; stripe += STRIDE) {
            STRIPES[stripe + SEED] = (System.nanoTime() + stripe) * 0x9e3779b97f4a7c15L | 1;
            STRIPES[stripe + LEFT] = interval(stripe);
        }
        sink = newSink;
    }

    /** Starts offering hidden classes to the rewriter, as a loader, a name and a class file. It may return null. */
    public static synchronized void addRewriter(Function<Object[], byte @Nullable []> rewriter) {
        hiddenClasses = rewriter;
    }

    /** Does nothing if the rewriter of a later recording has taken its place. */
    @SuppressWarnings("ReferenceEquality")
    public static synchronized void removeRewriter(Function<Object[], byte @Nullable []> rewriter) {
        if (hiddenClasses == rewriter) {
            hiddenClasses = null;
        }
    }

    /** Finds the probe's frame in a walk. Returns false if this JVM does not show its locals. */
    public static boolean calibrate() {
        Object marker = new Object();
        for (framesAbove = 0; framesAbove < 8; framesAbove++) {
            if (readBack(marker)) {
                return true;
            }
        }
        return false;
    }

    /** Keeps this thread from being sampled until {@link #unmute} gets the result. */
    public static int mute() {
        int stripe = stripe();
        if (STRIPES[stripe + MUTED] != 0) {
            return -1;
        }
        STRIPES[stripe + MUTED] = 1;
        return stripe;
    }

    public static void unmute(int stripe) {
        if (stripe >= 0) {
            STRIPES[stripe + MUTED] = 0;
        }
    }

    /** Whether this thread is between {@link #mute} and {@link #unmute}, so that what it allocates is the agent's. */
    public static boolean isMuted() {
        return STRIPES[stripe() + MUTED] != 0;
    }

    // What instrumented code calls.

    /** Returns the class file to define. The JVM shows a hidden class to no transformer, so it gets its probes here. */
    public static byte[] defining(@Nullable ClassLoader loader, @Nullable String name, byte[] classFile, int flags) {
        Function<Object[], byte @Nullable []> rewriter = hiddenClasses;
        if (rewriter == null || (flags & HIDDEN_CLASS) == 0) {
            return classFile;
        }
        int muted = -1;
        try {
            muted = mute();
            byte[] rewritten = rewriter.apply(new Object[] {loader, name, classFile});
            return rewritten == null ? classFile : rewritten;
        } catch (Throwable e) {
            // The stack or the heap ran out. The class is defined as it would have been without the agent.
            return classFile;
        } finally {
            if (muted >= 0) {
                STRIPES[muted + MUTED] = 0;
            }
        }
    }

    /** Four in five probes are this one. It spells out {@link #spend}, which leaves C2 one method less to parse. */
    @ForceInline
    public static void instance(Object object) {
        if ((STRIPES[(int) UNSAFE.getLong(Thread.currentThread(), THREAD_ID) * STRIDE & MASK] -= INSTANCE) < 0) {
            tick(object.getClass(), INSTANCE, null);
            Reference.reachabilityFence(object);
        }
    }

    @ForceInline
    public static void array(Object[] array) {
        array(array, array.length, 4);
    }

    @ForceInline
    public static void array(boolean[] array) {
        array(array, array.length, 1);
    }

    @ForceInline
    public static void array(byte[] array) {
        array(array, array.length, 1);
    }

    @ForceInline
    public static void array(char[] array) {
        array(array, array.length, 2);
    }

    @ForceInline
    public static void array(short[] array) {
        array(array, array.length, 2);
    }

    @ForceInline
    public static void array(int[] array) {
        array(array, array.length, 4);
    }

    @ForceInline
    public static void array(float[] array) {
        array(array, array.length, 4);
    }

    @ForceInline
    public static void array(long[] array) {
        array(array, array.length, 8);
    }

    @ForceInline
    public static void array(double[] array) {
        array(array, array.length, 8);
    }

    /** For an object whose kind the bytecode does not tell. */
    @ForceInline
    public static void any(@Nullable Object object) {
        if (object != null && object.getClass().isArray()) {
            array(object, Array.getLength(object), 4);
        } else if (object != null) {
            instance(object);
        }
    }

    /** C2 removes only arrays of a short and constant length, so another may be passed on, which saves the walk. */
    @ForceInline
    private static void array(Object array, int length, long elementBytes) {
        long bytes = ARRAY_HEADER + elementBytes * length;
        if (spend(bytes) < 0) {
            tick(array.getClass(), bytes, length > LONGEST_ELIMINATED ? array : null);
            Reference.reachabilityFence(array);
        }
    }

    /** For an array of several dimensions, charged for its first three. */
    @ForceInline
    public static void nested(Object array) {
        Object row = firstRow(array);
        long bytes = withRows(array, withRows(row, withRows(firstRow(row), 0)));
        if (spend(bytes) < 0) {
            tick(array.getClass(), -bytes, null);
            Reference.reachabilityFence(array);
        }
    }

    @ForceInline
    private static @Nullable Object firstRow(@Nullable Object array) {
        return array instanceof Object[] rows && rows.length > 0 ? rows[0] : null;
    }

    @ForceInline
    private static long withRows(@Nullable Object array, long rowBytes) {
        return array == null ? 0 : ARRAY_HEADER + Array.getLength(array) * (4 + rowBytes);
    }

    /** At the start of a string builder's {@code toString}, whose allocations have probes of their own. */
    @ForceInline
    public static void built() {
        STRIPES[stripe() + BUILT] = 1;
    }

    /** After a call of it. If it never ran, C2 fused the builder's chain and allocated the string itself. */
    @ForceInline
    public static void concatenated(String string) {
        int stripe = stripe();
        if (STRIPES[stripe + BUILT] == 0) {
            instance(string);
            array((byte[]) UNSAFE.getReference(string, STRING_BYTES));
        }
        STRIPES[stripe + BUILT] = 0;
    }

    /** Before a call of {@code clone} that may reach either an override or the native method of {@code Object}. */
    @ForceInline
    public static void cloning() {
        STRIPES[stripe() + CLONING] = 1;
    }

    /** At the start of an override of {@code clone}, whose allocations have probes of their own. */
    @ForceInline
    public static void cloneOverridden() {
        STRIPES[stripe() + CLONING] = 0;
    }

    /** After that call. If no override ran, the JVM made the copy, and nothing has counted it yet. */
    @ForceInline
    public static void cloned(@Nullable Object copy) {
        int stripe = stripe();
        if (STRIPES[stripe + CLONING] != 0) {
            STRIPES[stripe + CLONING] = 0;
            any(copy);
        }
    }

    @ForceInline
    private static long spend(long bytes) {
        return STRIPES[(int) UNSAFE.getLong(Thread.currentThread(), THREAD_ID) * STRIDE & MASK] -= bytes;
    }

    @ForceInline
    private static int stripe() {
        return (int) UNSAFE.getLong(Thread.currentThread(), THREAD_ID) * STRIDE & MASK;
    }

    /** The slow path. Hidden, so that a walk does not pay for its locals. The bytes are negative for nested arrays. */
    @DontInline
    @Hidden
    private static void tick(Class<?> type, long bytes, @Nullable Object known) {
        int muted = -1;
        try {
            int stripe = stripe();
            TenureProbe to = sink;
            STRIPES[stripe + LEFT] = to == null ? IDLE_INTERVAL : interval(stripe);
            if (to != null && STRIPES[stripe + MUTED] == 0) {
                STRIPES[stripe + MUTED] = 1;
                muted = stripe;
                double chance = to.choose(type, Math.abs(bytes));
                if (chance > 0) {
                    to.sample(
                            known != null ? known : PADDED ? pad1() : walk(), type, Math.abs(bytes), chance, bytes < 0);
                }
            }
        } catch (Throwable e) {
            // The stack or the heap ran out. The sample is lost, and the application goes on as without us.
        } finally {
            // A plain store: a call could overflow the stack again, and leave this thread muted for good.
            if (muted >= 0) {
                STRIPES[muted + MUTED] = 0;
            }
        }
    }

    /** Exponential, so that every byte has the same chance whatever came before it. */
    private static long interval(int stripe) {
        return (long) (-Math.log(uniform(stripe)) * meanInterval);
    }

    /** A random number in (0, 1], which leaves the application's own generators as they were. */
    protected static double uniform() {
        return uniform(stripe());
    }

    private static double uniform(int stripe) {
        long seed = STRIPES[stripe + SEED];
        seed ^= seed << 13;
        seed ^= seed >>> 7;
        seed ^= seed << 17;
        STRIPES[stripe + SEED] = seed;
        return ((seed >>> 11) + 1) * 0x1p-53;
    }

    /** Stands where a probe would. */
    @DontInline
    @SuppressWarnings("ReferenceEquality")
    private static boolean readBack(Object marker) {
        return asTickWould() == marker;
    }

    @Hidden
    private static @Nullable Object asTickWould() {
        return PADDED ? pad1() : walk();
    }

    private static @Nullable Object pad1() {
        return pad2();
    }

    private static @Nullable Object pad2() {
        return pad3();
    }

    private static @Nullable Object pad3() {
        return pad4();
    }

    private static @Nullable Object pad4() {
        return walk();
    }

    private static @Nullable Object walk() {
        return WALKER.walk(new TenureProbe());
    }

    /** Returns the first local of the probe's frame. */
    @Override
    public final @Nullable Object apply(Stream<StackWalker.StackFrame> stack) {
        Spliterator<StackWalker.StackFrame> frames = stack.spliterator();
        for (int i = 0; i <= framesAbove; i++) {
            frames.tryAdvance(this);
        }
        Object[] locals = (Object[]) UNSAFE.getReference(Objects.requireNonNull(frame), FRAME_LOCALS);
        return locals.length == 0 ? null : locals[0];
    }

    @Override
    public final void accept(StackWalker.StackFrame next) {
        frame = next;
    }

    private static StackWalker liveWalker() {
        try {
            StackWalker walker = (StackWalker)
                    jdkClass("LiveStackFrame").getMethod("getStackWalker").invoke(null);
            // Sets the size of the first batch of frames, where the JDK allows one this small.
            UNSAFE.putInt(walker, UNSAFE.objectFieldOffset(StackWalker.class, "estimateDepth"), 2);
            return walker;
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("no LiveStackFrame", e);
        }
    }

    private static Class<?> jdkClass(String name) {
        return Objects.requireNonNull(Class.forName(Object.class.getModule(), "java.lang." + name), name);
    }
}
