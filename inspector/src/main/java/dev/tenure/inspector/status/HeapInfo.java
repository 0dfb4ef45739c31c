package dev.tenure.inspector.status;

import dev.tenure.inspector.status.Pool.Role;
import dev.tenure.protocol.Sizes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The answer to {@code GC.heap_info}. It is current, where many counters are as old as the last collection, and it
 * needs no safepoint.
 */
record HeapInfo(String text) {
    private static final Pattern SPACE =
            Pattern.compile("(\\w+):?\\s+space (\\d+K), +\\d+% used \\[0x(\\w+), ?0x(\\w+)");
    private static final Pattern ADDRESS = Pattern.compile("0x(\\p{XDigit}+)");
    private static final Pattern USED = Pattern.compile("used (\\d+[KM])");
    private static final Pattern COMMITTED = Pattern.compile("(?:total|committed|capacity) (\\d+[KM])");
    private static final Pattern SHENANDOAH = Pattern.compile("(\\d+[BKMGT]) committed, (\\d+[BKMGT]) used");
    private static final Pattern REGIONS = Pattern.compile("young \\((\\d+K)\\), \\d+ survivors \\((\\d+K)\\)");

    /** The heap's pools, without their limits; none when the JVM was not asked. */
    List<Pool> pools() {
        String heap = before("Metaspace");
        Matcher shenandoah = SHENANDOAH.matcher(heap);
        if (shenandoah.find()) {
            return List.of(whole(Sizes.parse(shenandoah.group(2)), Sizes.parse(shenandoah.group(1))));
        }
        List<Pool> spaces = spaces(heap);
        int sweptOld = heap.indexOf("concurrent mark-sweep");
        if (!spaces.isEmpty() && sweptOld < 0) {
            return spaces;
        }
        String totals = heap.substring(Math.max(0, sweptOld));
        Long used = Figures.find(USED, totals);
        Long committed = Figures.find(COMMITTED, totals);
        if (used == null || committed == null) {
            return List.of();
        }
        Matcher regions = REGIONS.matcher(heap);
        if (regions.find()) {
            // G1 tells whole regions only, and the last of eden is partly filled.
            long young = Sizes.parse(regions.group(1));
            long survivor = Sizes.parse(regions.group(2));
            long old = Math.max(0, used - young);
            return List.of(
                    new Pool("Eden", Role.EDEN, Math.max(0, used - old - survivor), young - survivor, null),
                    new Pool("Survivor", Role.SURVIVOR, Math.min(used, survivor), survivor, null),
                    new Pool("Old", Role.OLD, old, committed - young, null));
        }
        spaces.add(sweptOld < 0 ? whole(used, committed) : new Pool("Old", Role.OLD, used, committed, null));
        return spaces;
    }

    /** Contiguous spaces are printed with their bottom and top, which gives their use to the byte. */
    private static List<Pool> spaces(String heap) {
        List<Pool> pools = new ArrayList<>();
        Matcher space = SPACE.matcher(heap);
        List<Long> survivorBottoms = space.results()
                .filter(match -> match.group(1).equals("from") || match.group(1).equals("to"))
                .map(match -> Figures.address(match.group(3)))
                .sorted()
                .toList();
        for (space.reset(); space.find(); ) {
            long bottom = Figures.address(space.group(3));
            long used = Figures.address(space.group(4)) - bottom;
            long size = Sizes.parse(space.group(2));
            pools.add(
                    switch (space.group(1)) {
                        case "eden" -> new Pool("Eden", Role.EDEN, used, size, null);
                        case "from", "to" ->
                            new Pool("Survivor " + survivorBottoms.indexOf(bottom), Role.SURVIVOR, used, size, null);
                        case "the", "object" -> new Pool("Old", Role.OLD, used, size, null);
                        default -> whole(used, size);
                    });
        }
        pools.sort(Comparator.comparing(Pool::role).thenComparing(Pool::name));
        return pools;
    }

    private static Pool whole(long used, long committed) {
        return new Pool("Heap", Role.HEAP, used, committed, null);
    }

    /** The lowest and highest address of the heap. ZGC tells none. */
    LongSummaryStatistics addresses() {
        return ADDRESS.matcher(before("Collection set"))
                .results()
                .mapToLong(match -> Figures.address(match.group(1)))
                .summaryStatistics();
    }

    /** The pool on the line that starts with the title: JDK 8 reports metaspace nowhere else. */
    @Nullable
    Pool line(String title, String name, Role role, @Nullable Long max) {
        Matcher line =
                Pattern.compile(title + " +used (\\d+K).*committed (\\d+K)").matcher(text);
        return line.find() ? new Pool(name, role, Sizes.parse(line.group(1)), Sizes.parse(line.group(2)), max) : null;
    }

    private String before(String marker) {
        int end = text.indexOf(marker);
        return end < 0 ? text : text.substring(0, end);
    }
}
