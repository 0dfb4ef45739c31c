package dev.tenure.programs.agent;

import java.util.function.Supplier;

/**
 * Allocates 200 MB in each of five ways, interleaved. Arrays that
 * do not fit a thread's buffer are what the JVM's sampler has miscounted around.
 */
public final class Mixture {
    public static final long BYTES_EACH = 200_000_000;

    private static final int STEPS = 1_000;

    static volatile Object sink;

    /** 40 bytes, with its header of 12. */
    static final class Node implements Cloneable {
        long first;
        long second;
        long third;
        int fourth;

        @Override
        public Object clone() throws CloneNotSupportedException {
            return super.clone();
        }
    }

    private Mixture() {}

    public static void main(String[] args) throws CloneNotSupportedException {
        for (int step = 0; step < STEPS; step++) {
            large();
            medium();
            small();
            byReference(Node::new);
            cloned(new Node());
        }
    }

    static void large() {
        sink = new byte[200_000 - 16];
    }

    static void medium() {
        for (int i = 0; i < 10; i++) {
            sink = new byte[20_000 - 16];
        }
    }

    static void small() {
        for (int i = 0; i < 2_500; i++) {
            sink = new byte[80 - 16];
        }
    }

    static void byReference(Supplier<Node> make) {
        for (int i = 0; i < 5_000; i++) {
            sink = make.get();
        }
    }

    static void cloned(Node node) throws CloneNotSupportedException {
        for (int i = 0; i < 5_000; i++) {
            sink = node.clone();
        }
    }
}
