package dev.tenure.programs.agent;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/**
 * Allocates in the ways that leave no {@code new} in the caller's class, one method for each, and prints what the JVM
 * counted for each method.
 */
public final class Indirect {
    private static final int CALLS = 300_000;
    private static final Node NODE = new Node();
    private static final Node OVERRIDING = new Overriding();
    private static final ArrayList<Object> LIST = new ArrayList<>();

    static volatile Object sink;
    static volatile long sum;

    private Indirect() {}

    static class Node implements Cloneable {
        long first;
        long second;

        /** A virtual call, which is also the target of a jump. */
        static Object copy(Node one, Node other, boolean choice) {
            try {
                return (choice ? one : other).clone();
            } catch (CloneNotSupportedException e) {
                throw new AssertionError(e);
            }
        }
    }

    static final class Overriding extends Node {
        @Override
        protected Overriding clone() throws CloneNotSupportedException {
            return (Overriding) super.clone();
        }
    }

    /** Has no allocation of its own. */
    static final class References {
        static final Supplier<Node> NODES = Node::new;

        private References() {}
    }

    public static void main(String[] args) {
        measure("constructorReference", Indirect::constructorReference);
        measure("arrayReference", Indirect::arrayReference);
        measure("inheritedClone", Indirect::inheritedClone);
        measure("overriddenClone", Indirect::overriddenClone);
        measure("eitherClone", Indirect::eitherClone);
        measure("jdkClone", Indirect::jdkClone);
        measure("warmUp", Indirect::local);
        measure("local", Indirect::local);
    }

    private static void measure(String name, IntConsumer kind) {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        for (int i = 0; i < CALLS; i++) {
            kind.accept(i);
        }
        long bytes = threads.getCurrentThreadAllocatedBytes() - before;
        System.out.println(name + " " + bytes);
    }

    static void constructorReference(int i) {
        sink = References.NODES.get();
    }

    static void arrayReference(int i) {
        IntFunction<int[]> arrays = int[]::new;
        sink = arrays.apply(4);
    }

    static void inheritedClone(int i) {
        sink = Node.copy(NODE, NODE, i % 2 == 0);
    }

    static void overriddenClone(int i) {
        sink = Node.copy(OVERRIDING, OVERRIDING, i % 2 == 0);
    }

    static void eitherClone(int i) {
        sink = Node.copy(NODE, OVERRIDING, i % 2 == 0);
    }

    static void jdkClone(int i) {
        sink = LIST.clone();
    }

    /** C2 removes this object. */
    static void local(int i) {
        Node node = References.NODES.get();
        node.first = i;
        sum = node.first + node.second;
    }
}
