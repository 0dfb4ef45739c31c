package dev.tenure.analysis.run;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Numbers the pairs of a stack and a type that samples have, so that sums over samples need no hashing. */
public final class Origins {
    private final Map<Long, Integer> numbers = new HashMap<>();
    private int[] stacks = new int[256];
    private int[] types = new int[256];

    /** A stack nearly always allocates one type, so its last origin is tried first. */
    private int[] lastOfStack = new int[256];

    public int count() {
        return numbers.size();
    }

    public int stack(int origin) {
        return stacks[origin];
    }

    public int type(int origin) {
        return types[origin];
    }

    int number(int stack, int type) {
        if (stack >= lastOfStack.length) {
            lastOfStack = Arrays.copyOf(lastOfStack, 2 * stack);
        }
        int origin = lastOfStack[stack];
        if (origin < count() && stacks[origin] == stack && types[origin] == type) {
            return origin;
        }
        // The odd factor spreads the pairs over the hash codes, and keeps them distinct.
        origin = numbers.computeIfAbsent(((long) stack << 32 | type) * 0x9E3779B97F4A7C15L, pair -> count());
        if (origin == stacks.length) {
            stacks = Arrays.copyOf(stacks, 2 * origin);
            types = Arrays.copyOf(types, 2 * origin);
        }
        stacks[origin] = stack;
        types[origin] = type;
        lastOfStack[stack] = origin;
        return origin;
    }
}
