package dev.tenure.demo.lab;

/**
 * No other thread can lock an object that never escapes, so C2 removes the lock. This can be seen without a clock: a
 * lock needs a real object, so the allocation can only vanish when the lock has.
 *
 * <p>Run with {@code -Xbatch}. Then add {@code -XX:-EliminateLocks}.
 */
public final class LockElision {
    static int count(int turns) {
        int total = 0;
        for (int i = 0; i < turns; i++) {
            synchronized (new Object()) {
                total += i;
            }
        }
        return total;
    }

    public static void main(String[] args) {
        Jvm.measure("lock", LockElision::count, 5_000_000);
    }
}
