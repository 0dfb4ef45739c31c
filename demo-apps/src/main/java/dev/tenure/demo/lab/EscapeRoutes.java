package dev.tenure.demo.lab;

import java.util.function.IntUnaryOperator;

/**
 * Escape is judged after inlining. An object that is returned has not escaped if its maker was inlined into a caller
 * that keeps it to itself. An array is replaced only if it has at most 64 elements, read at constant indices.
 *
 * <p>Run with {@code -Xbatch}. Then add {@code -XX:CompileCommand=dontinline,*::make}.
 */
public final class EscapeRoutes {
    static final class Pair {
        int first;
        int second;
    }

    static Pair published;

    static int stored(int i) {
        Pair pair = new Pair();
        pair.first = i;
        published = pair;
        return pair.first;
    }

    static Pair make(int i) {
        Pair pair = new Pair();
        pair.first = i;
        return pair;
    }

    static int returned(int i) {
        return make(i).first;
    }

    static int small(int i) {
        long[] array = new long[32];
        if (i % 2 == 0) {
            array[1] = i;
        }
        return (int) (array[1] + array[2]);
    }

    static int large(int i) {
        long[] array = new long[65];
        if (i % 2 == 0) {
            array[1] = i;
        }
        return (int) (array[1] + array[2]);
    }

    static int indexed(int i) {
        byte[] array = new byte[2];
        array[i & 1] = 1;
        return array[0];
    }

    public static void main(String[] args) {
        measure("stored", EscapeRoutes::stored);
        measure("returned", EscapeRoutes::returned);
        measure("long[32]", EscapeRoutes::small);
        measure("long[65]", EscapeRoutes::large);
        measure("variable index", EscapeRoutes::indexed);
    }

    private static void measure(String name, IntUnaryOperator route) {
        IntUnaryOperator loop = turns -> {
            int total = 0;
            for (int i = 0; i < turns; i++) {
                total += route.applyAsInt(i);
            }
            return total;
        };
        Jvm.measure(name, loop, 200_000);
    }
}
