package dev.tenure.inspector.status;

import dev.tenure.inspector.attach.Counters;
import dev.tenure.inspector.status.Pool.Role;
import dev.tenure.protocol.Sizes;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Metaspace, the class space within it, and the code cache. */
final class NonHeapPools {
    static final String CODE_COMMAND = "Compiler.codecache";

    private static final Pattern CODE_HEAP =
            Pattern.compile("Code(?:Heap '(.+)'|Cache): size=(\\d+K)b used=(\\d+K)b.*\\s+bounds \\[0x(\\w+), 0x(\\w+)");

    private NonHeapPools() {}

    /** From the best source at hand. The counters come last, as only a collection updates them. */
    static List<Pool> metaspace(String report, HeapInfo heapInfo, Counters counters, Flags flags) {
        Long max = flags.limit("MaxMetaspaceSize");
        Long classMax = flags.limit("CompressedClassSpaceSize");
        Pool all;
        Pool classes;
        if (!report.isEmpty()) {
            all = reported(report, "Both", "Metaspace", Role.METASPACE, max);
            classes = reported(report, "Class", "Class space", Role.CLASS_SPACE, classMax);
            if (all == null) {
                // Without compressed class pointers there is one unnamed figure of each kind.
                all = reported(report, "", "Metaspace", Role.METASPACE, max);
            }
        } else if (!heapInfo.text().isEmpty()) {
            all = heapInfo.line("Metaspace", "Metaspace", Role.METASPACE, max);
            classes = heapInfo.line("class space", "Class space", Role.CLASS_SPACE, classMax);
        } else {
            all = counted(counters, "sun.gc.metaspace.", "Metaspace", Role.METASPACE);
            classes = counted(counters, "sun.gc.compressedclassspace.", "Class space", Role.CLASS_SPACE);
        }
        return Stream.of(all, classes).filter(Objects::nonNull).toList();
    }

    private static @Nullable Pool reported(String report, String title, String name, Role role, @Nullable Long max) {
        Long used =
                Figures.find(Pattern.compile(title + ":.*?(\\d+) bytes(?: \\(.{4}\\))? used", dotAll(title)), report);
        Long committed = Figures.find(
                Pattern.compile(title + "(?: space)?:.*?(\\d+) bytes \\(.{4}\\) committed", dotAll(title)), report);
        return used == null || committed == null ? null : new Pool(name, role, used, committed, max);
    }

    private static int dotAll(String title) {
        return title.isEmpty() ? Pattern.DOTALL : 0;
    }

    private static @Nullable Pool counted(Counters counters, String prefix, String name, Role role) {
        long committed = counters.number(prefix + "capacity");
        return committed == 0 ? null : new Pool(name, role, counters.number(prefix + "used"), committed, null);
    }

    static List<Pool> code(String report) {
        List<Pool> pools = new ArrayList<>();
        for (Matcher heap = CODE_HEAP.matcher(report); heap.find(); ) {
            pools.add(new Pool(
                    heap.group(1) == null ? "Code cache" : "Code: " + heap.group(1),
                    Role.CODE,
                    Sizes.parse(heap.group(3)),
                    Figures.address(heap.group(5)) - Figures.address(heap.group(4)),
                    Sizes.parse(heap.group(2))));
        }
        return pools;
    }
}
