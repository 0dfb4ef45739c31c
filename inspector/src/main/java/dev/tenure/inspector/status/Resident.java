package dev.tenure.inspector.status;

import dev.tenure.protocol.Sizes;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The memory that the process holds in RAM. The parts from heap to other add up to the total.
 *
 * @param limitBytes the tightest memory limit of its control groups, which is a container's limit
 * @param metaspaceBytes committed, as metaspace has no addresses to measure by
 * @param fileBytes libraries, the class archive and mapped files
 * @param tracked what native memory tracking knows of the other bytes: committed, so not all of it is resident
 * @param unexplainedBytes the other bytes less those tracked
 */
public record Resident(
        long totalBytes,
        @Nullable Long limitBytes,
        long heapBytes,
        long metaspaceBytes,
        long codeBytes,
        long stackBytes,
        long fileBytes,
        long otherBytes,
        List<Tracked> tracked,
        long unexplainedBytes) {

    public record Tracked(String name, long committedBytes) {}

    private static final Pattern CATEGORY = Pattern.compile("(?m)^- +(.+?) \\(reserved=\\d+KB, committed=(\\d+K)B");
    private static final Set<String> MEASURED_ALREADY =
            Set.of("Java Heap", "Class", "Metaspace", "Thread", "Thread Stack", "Code", "Shared class space");

    static Resident of(Mappings mappings, long metaspaceCommitted, String trackingSummary, @Nullable Long limit) {
        long rest = mappings.total() - mappings.heap() - mappings.code() - mappings.stacks() - mappings.files();
        long metaspace = Math.min(rest, metaspaceCommitted);
        List<Tracked> tracked = CATEGORY.matcher(trackingSummary)
                .results()
                .filter(match -> !MEASURED_ALREADY.contains(match.group(1)))
                .map(match -> new Tracked(match.group(1), Sizes.parse(match.group(2))))
                .sorted(Comparator.comparingLong(Tracked::committedBytes).reversed())
                .toList();
        long explained = tracked.stream().mapToLong(Tracked::committedBytes).sum();
        return new Resident(
                mappings.total(),
                limit,
                mappings.heap(),
                metaspace,
                mappings.code(),
                mappings.stacks(),
                mappings.files(),
                rest - metaspace,
                tracked,
                Math.max(0, rest - metaspace - explained));
    }
}
