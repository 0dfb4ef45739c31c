package dev.tenure.demo.lab;

/**
 * When C2 can see an object's whole life, it does not make the object: its fields become local variables. That is
 * scalar replacement. Nothing is ever allocated on the stack.
 *
 * <p>Run with {@code -Xmx10m -Xbatch}. Then add {@code -XX:-DoEscapeAnalysis}, {@code -XX:-EliminateAllocations} or
 * {@code -XX:TieredStopAtLevel=1}. The point is changed on one branch, as an object that is only made and read
 * vanishes without any analysis.
 */
public final class Escape {
    static final class Point {
        int x;
        int y;

        Point(int x, int y) {
            this.x = x;
            this.y = y;
        }

        int distance() {
            return Math.abs(x) + Math.abs(y);
        }
    }

    static int walk(int steps) {
        int total = 0;
        for (int i = 0; i < steps; i++) {
            Point point = new Point(i, total);
            if (i % 2 == 0) {
                point.x = -i;
            }
            total += point.distance();
        }
        return total;
    }

    public static void main(String[] args) {
        Jvm.measure("warm-up", Escape::walk, 100);
        System.gc();
        long before = Heap.collections();
        Jvm.measure("point", Escape::walk, 10_000_000);
        Report.say("collections", Heap.collections() - before);
    }
}
