package dev.tenure.programs.agent;

import com.kenai.jffi.CallContext;
import com.kenai.jffi.CallingConvention;
import com.kenai.jffi.Closure;
import com.kenai.jffi.ClosureManager;
import com.kenai.jffi.Invoker;
import com.kenai.jffi.Library;
import com.kenai.jffi.MemoryIO;
import com.kenai.jffi.Type;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;

/**
 * Allocates in every state of the JVM that could trouble a callback, and prints a result for each that no agent may
 * change. The argument is how many rounds to run; with 0, it runs them until its input ends.
 */
public final class Gauntlet {
    static volatile Object sink;

    private Gauntlet() {}

    public static void main(String[] args) throws Exception {
        int rounds = Integer.parseInt(args[0]);
        Thread input = new Thread(Gauntlet::readInput);
        input.setDaemon(true);
        input.start();
        for (int round = 0; rounds == 0 ? input.isAlive() : round < rounds; round++) {
            System.out.println("overflows " + overflows());
            System.out.println("deoptimised " + Deoptimising.run());
            System.out.println("thrown " + thrownByTheJvm());
            System.out.println("loaded " + loadAndUnload());
            System.out.println("native threads " + nativeThreads());
            System.out.println("threads " + threads());
        }
        // Last, as a full heap may end the recording.
        System.out.println("exhausted " + exhaustions());
        allocateThroughTheExit();
    }

    private static void readInput() {
        try {
            System.in.readAllBytes();
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }

    /** It also allocates, and brings on collections, at each of the last depths as the error unwinds. */
    private static int overflows() throws InterruptedException {
        int[] count = new int[1];
        Thread small = new Thread(
                null,
                () -> {
                    for (int i = 0; i < 20; i++) {
                        try {
                            descend(i * 1_000);
                        } catch (StackOverflowError e) {
                            count[0]++;
                        }
                    }
                },
                "small",
                256 << 10);
        small.start();
        small.join();
        return count[0];
    }

    @SuppressWarnings("InfiniteRecursion")
    private static void descend(int bytes) {
        sink = new int[2];
        try {
            descend(bytes);
        } finally {
            sink = new byte[bytes];
        }
    }

    /** C2 keeps the arrays in registers, until a branch that was never taken makes the JVM allocate them. */
    public static final class Deoptimising implements LongSupplier {
        /** A fresh copy of the class, so that it is compiled and deoptimised again. */
        static long run() throws ReflectiveOperationException {
            return ((LongSupplier) new Isolating()
                            .copy(Deoptimising.class)
                            .getConstructor()
                            .newInstance())
                    .getAsLong();
        }

        @Override
        public long getAsLong() {
            long sum = 0;
            for (int i = 0; i < 60_000; i++) {
                sum += step(i, i == 59_999);
            }
            return sum;
        }

        private static long step(int i, boolean rare) {
            long[] pair = {i, 2L * i};
            StringBuilder[] box = new StringBuilder[1];
            if (rare) {
                box[0] = new StringBuilder().append(pair[0]);
                return box[0].length() + pair[1];
            }
            return pair[0] + pair[1];
        }
    }

    private static final class Isolating extends ClassLoader {
        Isolating() {
            super(Gauntlet.class.getClassLoader());
        }

        Class<?> copy(Class<?> type) {
            try (InputStream in = getResourceAsStream(type.getName().replace('.', '/') + ".class")) {
                byte[] bytes = in.readAllBytes();
                return defineClass(type.getName(), bytes, 0, bytes.length);
            } catch (IOException e) {
                throw new AssertionError(e);
            }
        }
    }

    private static int thrownByTheJvm() {
        Object[] things = {null, "text", new int[0]};
        int caught = 0;
        for (int i = 0; i < 3_000; i++) {
            try {
                sink = new int[((int[]) things[i % 3])[i]][2][2];
            } catch (NullPointerException | ClassCastException | ArrayIndexOutOfBoundsException e) {
                caught++;
            }
        }
        return caught;
    }

    /** The samples' stacks and types are of classes that are then unloaded. */
    private static int loadAndUnload() throws ReflectiveOperationException {
        List<WeakReference<Object>> loaded = new ArrayList<>();
        for (int i = 0; i < 200; i++) {
            loaded.add(new WeakReference<>(
                    new Isolating().copy(Deoptimising.class).getConstructor().newInstance()));
            sink = new long[3][4][5];
            if (i % 50 == 0) {
                System.gc();
            }
        }
        return loaded.size();
    }

    /** Each attaches to the JVM, which allocates its Thread while it has none. */
    private static long nativeThreads() {
        AtomicLong ran = new AtomicLong();
        Closure.Handle body = ClosureManager.getInstance()
                .newClosure(
                        buffer -> sink = new byte[(int) ran.incrementAndGet()],
                        Type.POINTER,
                        new Type[] {Type.POINTER},
                        CallingConvention.DEFAULT);
        Library libc = Library.getDefault();
        CallContext four = new CallContext(Type.SINT, Type.POINTER, Type.POINTER, Type.POINTER, Type.POINTER);
        long id = MemoryIO.getInstance().allocateMemory(Long.BYTES, true);
        for (int i = 0; i < 50; i++) {
            Invoker.getInstance().invokeN4(four, libc.getSymbolAddress("pthread_create"), id, 0, body.getAddress(), 0);
            Invoker.getInstance()
                    .invokeN4(
                            four,
                            libc.getSymbolAddress("pthread_join"),
                            MemoryIO.getInstance().getLong(id),
                            0,
                            0,
                            0);
        }
        MemoryIO.getInstance().freeMemory(id);
        body.dispose();
        return ran.get();
    }

    /** Virtual ones where the JDK has them. Each yield makes the JVM allocate a chunk for the thread's stack. */
    @SuppressWarnings("ThreadPriorityCheck")
    private static long threads() throws Exception {
        ExecutorService threads = Runtime.version().feature() >= 21
                ? (ExecutorService) Executors.class
                        .getMethod("newVirtualThreadPerTaskExecutor")
                        .invoke(null)
                : Executors.newCachedThreadPool();
        List<Future<Integer>> lengths = new ArrayList<>();
        for (int i = 0; i < 1_000; i++) {
            int length = i;
            lengths.add(threads.submit(() -> {
                byte[] before = new byte[length];
                Thread.yield();
                synchronized (Gauntlet.class) {
                    sink = before.clone();
                }
                return before.length;
            }));
        }
        long sum = 0;
        for (Future<Integer> length : lengths) {
            sum += length.get();
        }
        threads.shutdown();
        return sum;
    }

    private static int exhaustions() {
        int count = 0;
        for (int length : new int[] {Integer.MAX_VALUE - 8, 100_000, 4_000}) {
            try {
                fillTheHeap(length);
            } catch (OutOfMemoryError e) {
                count++;
            }
        }
        return count;
    }

    private static void fillTheHeap(int length) {
        for (Object[] chain = null; ; ) {
            chain = new Object[] {chain, new long[length]};
        }
    }

    private static void allocateThroughTheExit() {
        for (int i = 0; i < 4; i++) {
            Thread daemon = new Thread(() -> {
                while (true) {
                    sink = new byte[64];
                }
            });
            daemon.setDaemon(true);
            daemon.start();
        }
    }
}
