package dev.tenure.meter;

import java.io.DataOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;

/**
 * The program of a JVM that is started, with {@code -Xint}, to measure its stack. It writes to the second file named how deep
 * three methods recurse: with no local slots, with one, and with {@link #MANY_SLOTS}.
 */
public final class StackMain {
    public static final int MANY_SLOTS = 16;

    private static int depth;

    private StackMain() {}

    public static void main(String[] args) throws IOException {
        try (DataOutputStream out = new DataOutputStream(new FileOutputStream(args[1]))) {
            out.writeUTF(System.getProperty("java.version"));
            out.writeInt(overflow(0));
            out.writeInt(overflow(1));
            out.writeInt(overflow(MANY_SLOTS));
        }
    }

    private static int overflow(int slots) {
        depth = 0;
        try {
            if (slots == 0) {
                none();
            } else if (slots == 1) {
                one(0);
            } else {
                many(0, 0, 0, 0, 0, 0, 0, 0);
            }
        } catch (StackOverflowError expected) {
            // The depth is the result.
        }
        return depth;
    }

    @SuppressWarnings("InfiniteRecursion")
    private static void none() {
        depth++;
        none();
    }

    @SuppressWarnings("InfiniteRecursion")
    private static void one(int a) {
        depth++;
        one(a);
    }

    @SuppressWarnings("InfiniteRecursion")
    private static void many(long a, long b, long c, long d, long e, long f, long g, long h) {
        depth++;
        many(a, b, c, d, e, f, g, h);
    }
}
