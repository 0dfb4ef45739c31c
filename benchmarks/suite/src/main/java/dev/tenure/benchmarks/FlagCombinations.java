package dev.tenure.benchmarks;

import dev.tenure.simulator.flags.Collector;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Draws the flags that size a heap at random: round sizes and odd ones, and sizes that contradict each other. */
final class FlagCombinations {
    private static final long MB = 1024;
    private static final List<Collector> COLLECTORS = List.of(Collector.SERIAL, Collector.PARALLEL, Collector.G1);

    private final Random random;
    private final List<String> flags = new ArrayList<>();

    private FlagCombinations(Random random) {
        this.random = random;
    }

    /** The collectors take turns. */
    static Iterator<List<String>> draw(long seed) {
        Random random = new Random(seed);
        return IntStream.iterate(0, i -> i + 1)
                .mapToObj(i -> new FlagCombinations(random).under(COLLECTORS.get(i % COLLECTORS.size())))
                .iterator();
    }

    private List<String> under(Collector collector) {
        flags.add(collector.flag());
        long heap = heap();
        switch (random.nextInt(8)) {
            case 0, 1 -> flags.add("-Xmn" + size(4 * MB, heap));
            case 2 -> flags.add("-XX:NewSize=" + size(4 * MB, heap));
            case 3 -> flags.add("-XX:MaxNewSize=" + size(4 * MB, heap));
            case 4 ->
                flags.addAll(List.of("-XX:NewSize=" + size(4 * MB, heap / 2), "-XX:MaxNewSize=" + size(4 * MB, heap)));
            default -> {}
        }
        sometimes(3, "-XX:NewRatio=" + random.nextInt(1, 9));
        sometimes(2, "-XX:SurvivorRatio=" + random.nextInt(1, 17));
        sometimes(4, "-XX:MaxTenuringThreshold=" + random.nextInt(0, 16));
        if (collector == Collector.PARALLEL) {
            sometimes(5, "-XX:InitialSurvivorRatio=" + random.nextInt(3, 13));
            sometimes(4, "-XX:-UseAdaptiveSizePolicy");
        } else if (collector == Collector.G1) {
            sometimes(3, "-XX:G1HeapRegionSize=" + random.nextInt(1, (int) Math.min(33, heap / MB / 8)) + "m");
        }
        return flags;
    }

    /** Returns about how many kilobytes the heap will have. */
    private long heap() {
        if (random.nextInt(4) == 0) {
            long ram = kilobytes(100 * MB, 200_000 * MB);
            flags.add("-XX:MaxRAM=" + ram + "k");
            sometimes(2, "-XX:MaxRAMPercentage=" + random.nextInt(100, 800) / 10.0);
            sometimes(4, "-XX:MinRAMPercentage=" + random.nextInt(30, 80));
            // A large initial heap would have to be committed.
            sometimes(ram < 4_000 * MB ? 2 : Integer.MAX_VALUE, "-XX:InitialRAMPercentage=" + random.nextInt(1, 40));
            return Math.min(2_000 * MB, ram / 4);
        }
        if (random.nextInt(8) == 0) {
            sometimes(2, "-Xms" + size(8 * MB, 500 * MB));
            return 500 * MB;
        }
        long heap = kilobytes(24 * MB, 12_000 * MB);
        flags.add("-Xmx" + heap + "k");
        switch (random.nextInt(4)) {
            case 0 -> sometimes(heap < 3_000 * MB ? 1 : Integer.MAX_VALUE, "-Xms" + heap + "k");
            case 1 -> flags.add("-Xms" + size(8 * MB, Math.min(heap, 2_000 * MB)));
            case 2 -> flags.add("-XX:InitialHeapSize=" + size(8 * MB, Math.min(heap, 2_000 * MB)));
            default -> {}
        }
        return Math.min(heap, 3_000 * MB);
    }

    private void sometimes(int oneIn, String flag) {
        if (random.nextInt(oneIn) == 0) {
            flags.add(flag);
        }
    }

    private String size(long leastKilobytes, long mostKilobytes) {
        return kilobytes(leastKilobytes, mostKilobytes) + "k";
    }

    /** Even on a logarithmic scale, and more often than not whole megabytes. */
    private long kilobytes(long least, long most) {
        long size = (long) (least * Math.pow((double) most / least, random.nextDouble()));
        return random.nextInt(3) == 0 ? size : size / MB * MB;
    }
}
