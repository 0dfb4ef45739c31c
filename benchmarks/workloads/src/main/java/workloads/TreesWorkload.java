package workloads;

import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Builds trees with parent pointers, and keeps each for less than an eden. They overflow survivor space, and any one
 * node keeps its whole tree alive: the hardest case for a tool that holds references to samples.
 */
final class TreesWorkload implements Workload {
    private static final int TREES_PER_STEP = 4;
    private static final int DEPTH = 12;
    private static final int KEPT = 64;

    private static final class Node {
        final @Nullable Node parent;
        final long value;

        @Nullable
        Node left;

        @Nullable
        Node right;

        Node(@Nullable Node parent, long value) {
            this.parent = parent;
            this.value = value;
        }
    }

    private final SplittableRandom random = new SplittableRandom(7);
    private final Node[] kept = new Node[KEPT];

    @Override
    public int steps() {
        return 2_000;
    }

    @Override
    public long step(int index) {
        long digest = 0;
        for (int i = 0; i < TREES_PER_STEP; i++) {
            Node root = grow(null, DEPTH);
            kept[(index * TREES_PER_STEP + i) % KEPT] = root;
            digest = digest * 31 + weigh(root);
        }
        return digest;
    }

    private Node grow(@Nullable Node parent, int depth) {
        Node node = new Node(parent, random.nextLong());
        if (depth > 0) {
            node.left = grow(node, depth - 1);
            node.right = grow(node, depth - 1);
        }
        return node;
    }

    /** Each node counts with its whole path to the root. */
    private static long weigh(@Nullable Node node) {
        if (node == null) {
            return 0;
        }
        long path = 0;
        for (Node above = node; above != null; above = above.parent) {
            path += above.value;
        }
        return path ^ (weigh(node.left) + weigh(node.right));
    }
}
