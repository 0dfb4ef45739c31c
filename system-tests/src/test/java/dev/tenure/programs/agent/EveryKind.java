package dev.tenure.programs.agent;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;

/** Allocates in each way that Java has, one method for each, and prints what the JVM counted for each method. */
public final class EveryKind implements Cloneable {
    private static final long BYTES_EACH = 60 << 20;
    private static final String[] NAMES = new String[20];
    private static final char[] GREEK = "αβγδεζηθικλμνξοπρστυφχψω".toCharArray();
    private static final EveryKind ORIGINAL = new EveryKind();

    static volatile Object sink;

    long first;
    long second;

    public EveryKind() {}

    interface Kind {
        void allocate(int i) throws Exception;
    }

    public static void main(String[] args) throws Exception {
        Constructor<EveryKind> constructor = EveryKind.class.getConstructor();
        Map<String, Kind> kinds = new LinkedHashMap<>();
        kinds.put("instance", EveryKind::instance);
        kinds.put("primitiveArray", EveryKind::primitiveArray);
        kinds.put("referenceArray", EveryKind::referenceArray);
        kinds.put("smallMatrix", EveryKind::smallMatrix);
        kinds.put("largeCube", EveryKind::largeCube);
        kinds.put("arrayClone", EveryKind::arrayClone);
        kinds.put("objectClone", EveryKind::objectClone);
        kinds.put("copyOfReferences", EveryKind::copyOfReferences);
        kinds.put("copyOfPrimitives", EveryKind::copyOfPrimitives);
        kinds.put("reflectiveArray", EveryKind::reflectiveArray);
        kinds.put("reflectiveInstance", i -> reflectiveInstance(constructor));
        kinds.put("lambda", EveryKind::lambda);
        kinds.put("concatenation", EveryKind::concatenation);
        kinds.put("builderChain", EveryKind::builderChain);
        kinds.put("wideString", EveryKind::wideString);
        kinds.put("boxing", EveryKind::boxing);
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        for (Map.Entry<String, Kind> kind : kinds.entrySet()) {
            long before = threads.getCurrentThreadAllocatedBytes();
            int calls = 0;
            long pausedAt = before;
            while (args.length == 0
                    ? threads.getCurrentThreadAllocatedBytes() - before < BYTES_EACH
                    : calls < callsFor(kind.getKey(), args)) {
                for (int i = 0; i < 100; i++) {
                    kind.getValue().allocate(calls++);
                }
                // A burst that outran the agent's writer would be sampled too thinly to tell a kind's bytes.
                if (threads.getCurrentThreadAllocatedBytes() - pausedAt > BYTES_EACH / 4) {
                    pausedAt = threads.getCurrentThreadAllocatedBytes();
                    LockSupport.parkNanos(args.length == 0 ? 0 : 25_000_000);
                }
            }
            System.out.println(kind.getKey() + " " + calls + " " + (threads.getCurrentThreadAllocatedBytes() - before));
        }
    }

    /** The arguments repeat an earlier run: each method's name, then its calls. */
    private static int callsFor(String kind, String[] args) {
        return Integer.parseInt(args[Arrays.asList(args).indexOf(kind) + 1]);
    }

    static void instance(int i) {
        sink = new EveryKind();
    }

    static void primitiveArray(int i) {
        sink = new long[i % 50];
    }

    static void referenceArray(int i) {
        sink = new String[i % 50];
    }

    static void smallMatrix(int i) {
        sink = new double[3][4 + i % 8];
    }

    static void largeCube(int i) {
        sink = new int[20][20][100];
    }

    static void arrayClone(int i) {
        sink = NAMES.clone();
    }

    static void objectClone(int i) throws CloneNotSupportedException {
        sink = ORIGINAL.clone();
    }

    @Override
    protected Object clone() throws CloneNotSupportedException {
        return super.clone();
    }

    static void copyOfReferences(int i) {
        sink = i % 2 == 0 ? Arrays.copyOf(NAMES, 30) : Arrays.copyOfRange(NAMES, 1, 9);
    }

    static void copyOfPrimitives(int i) {
        sink = i % 2 == 0 ? Arrays.copyOf(GREEK, 24 + i % 3) : Arrays.copyOfRange(GREEK, 1, 9);
    }

    static void reflectiveArray(int i) {
        sink = Array.newInstance(short.class, 40);
    }

    static void reflectiveInstance(Constructor<EveryKind> constructor) throws ReflectiveOperationException {
        sink = constructor.newInstance((Object[]) null);
    }

    static void lambda(int i) {
        long wide = i;
        sink = (LongSupplier) () -> wide + i;
    }

    static void concatenation(int i) {
        sink = "order number " + i + " has been shipped";
    }

    /** What javac made of a concatenation before JDK 9, and C2 fuses. */
    @SuppressWarnings("UnnecessaryStringBuilder")
    static void builderChain(int i) {
        sink = new StringBuilder()
                .append("order number ")
                .append(i)
                .append(" has been shipped")
                .toString();
    }

    static void wideString(int i) {
        sink = new String(GREEK);
    }

    static void boxing(int i) {
        sink = 1000L + i;
    }
}
