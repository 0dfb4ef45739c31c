package dev.tenure.demo.lab;

/**
 * Each call takes a frame from its thread's stack, and {@code -Xss} says how large that stack is. An interpreted frame
 * has room for every local variable; a compiled one only for those that are needed after the call.
 *
 * <p>Try {@code -Xint} with {@code -Xss256k} and {@code -Xss2m}. Then try {@code -Xbatch} in place of {@code -Xint}.
 */
public final class StackDepth {
    private static int depth;
    private static int limit;

    static void bare() {
        if (++depth < limit) {
            bare();
        }
    }

    static void withLocals() {
        long a = 1, b = 2, c = 3, d = 4, e = 5, f = 6, g = 7, h = 8, i = 9, j = 10, k = 11, l = 12, m = 13;
        if (++depth < limit) {
            withLocals();
        }
    }

    public static void main(String[] args) {
        Report.say("bare depth", deepest(StackDepth::bare));
        Report.say("depth with 13 longs", deepest(StackDepth::withLocals));
        Report.say("stack KB", Jvm.flag("ThreadStackSize"));
    }

    private static int deepest(Runnable recursion) {
        // Shallow calls first, so that the compiler, if it is on, has done its work.
        limit = 100;
        for (int i = 0; i < 500; i++) {
            depth = 0;
            recursion.run();
        }
        limit = 2_000_000;
        depth = 0;
        try {
            recursion.run();
        } catch (StackOverflowError expected) {
            // The depth is what we came for.
        }
        return depth;
    }
}
