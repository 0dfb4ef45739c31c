package dev.tenure.simulator.model;

import java.util.Arrays;
import java.util.List;

/** The bytes in survivor space, by age. */
public final class AgeTable {
    static final int MAX_AGE = 15;

    private final long[] bytes = new long[MAX_AGE + 1];

    /** The threshold that follows from a real JVM's table, which starts at age 1. */
    public static int threshold(List<Long> bytesByAge, double desiredBytes, int maxThreshold) {
        AgeTable table = new AgeTable();
        for (int age = 1; age <= Math.min(MAX_AGE, bytesByAge.size()); age++) {
            table.add(age, bytesByAge.get(age - 1));
        }
        return table.threshold(desiredBytes, maxThreshold);
    }

    void add(int age, long more) {
        bytes[age] += more;
    }

    void clear() {
        Arrays.fill(bytes, 0);
    }

    /** The first age at which the survivors so far exceed the desired size. */
    int threshold(double desiredBytes, int maxThreshold) {
        long sum = 0;
        int age = 1;
        for (; age <= MAX_AGE; age++) {
            sum += bytes[age];
            if (sum > desiredBytes) {
                break;
            }
        }
        return Math.min(age, maxThreshold);
    }

    /** From age 1 to the oldest present. */
    List<Long> toList() {
        int oldest = MAX_AGE;
        while (oldest > 0 && bytes[oldest] == 0) {
            oldest--;
        }
        return Arrays.stream(bytes, 1, oldest + 1).boxed().toList();
    }
}
