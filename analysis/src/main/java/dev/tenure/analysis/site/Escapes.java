package dev.tenure.analysis.site;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.run.SampleTable;
import dev.tenure.analysis.run.SiteIndex;
import dev.tenure.recording.event.Frame;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * What C2 removed of each allocation, by caller. It decides after inlining, so one {@code new} can vanish in one caller
 * and escape in the next. Recordings can be added one after another.
 */
public final class Escapes {
    /** A caller in which less is removed does not get the optimisation; what ran before C2 did is in any caller. */
    private static final double HARDLY = 0.1;

    private static final double MOSTLY = 0.5;

    /** Callers further out than C2 inlines cannot matter. */
    private static final int INLINED_LEVELS = 15;

    /** Fewer samples may all be from before compilation. */
    private static final int MIN_SAMPLES = 5;

    public record Caller(Frame frame, long eliminatedBytes, long allocatedBytes, int samples) {
        public double eliminatedShare() {
            return (double) eliminatedBytes / (eliminatedBytes + allocatedBytes);
        }
    }

    /**
     * An allocation that was removed somewhere.
     *
     * @param missedBytes allocated in callers that hardly remove it, if another mostly does
     * @param callers the most bytes first
     */
    public record Allocation(String type, Frame frame, long eliminatedBytes, long missedBytes, List<Caller> callers) {}

    private record Key(String type, Frame frame) {}

    /** By allocation and by the frames outward from it: bytes eliminated, bytes allocated and samples. */
    private final Map<Key, Map<List<Frame>, long[]>> paths = new LinkedHashMap<>();

    public void add(RecordedRun run, IntPredicate passes) {
        SampleTable samples = run.recording().samples();
        SiteIndex sites = run.sites();
        Set<Key> removed = new HashSet<>(paths.keySet());
        for (int site = 0; site < sites.count(); site++) {
            if (Arrays.stream(sites.samples(site)).filter(passes).anyMatch(samples::isEliminated)) {
                removed.add(new Key(sites.key(site).type(), sites.key(site).frame()));
            }
        }
        for (int site = 0; site < sites.count(); site++) {
            Key key = new Key(sites.key(site).type(), sites.key(site).frame());
            if (!removed.contains(key)) {
                continue;
            }
            Map<List<Frame>, long[]> byPath = paths.computeIfAbsent(key, unused -> new HashMap<>());
            Map<Integer, long[]> byStack = new HashMap<>();
            Arrays.stream(sites.samples(site)).filter(passes).forEach(sample -> {
                long[] sums = byStack.computeIfAbsent(samples.stack(sample), stack -> {
                    List<Frame> frames = run.recording().symbols().stack(stack);
                    return byPath.computeIfAbsent(
                            frames.subList(0, Math.min(frames.size(), INLINED_LEVELS)), path -> new long[3]);
                });
                sums[samples.isEliminated(sample) ? 0 : 1] += samples.weight(sample);
                sums[2]++;
            });
        }
    }

    /** Those that are removed in some callers and not in others come first, by the bytes missed. */
    public List<Allocation> ranked() {
        return paths.entrySet().stream()
                .map(entry -> allocation(entry.getKey(), entry.getValue()))
                .sorted(Comparator.comparingLong(Allocation::missedBytes)
                        .thenComparingLong(Allocation::eliminatedBytes)
                        .reversed())
                .toList();
    }

    /** Callers are told apart at the nearest level that separates removal from escape; if none does, the first. */
    private static Allocation allocation(Key key, Map<List<Frame>, long[]> byPath) {
        List<Caller> callers = callersAt(1, key, byPath);
        for (int level = 2; level < INLINED_LEVELS && missed(callers) == 0; level++) {
            List<Caller> further = callersAt(level, key, byPath);
            callers = missed(further) > 0 ? further : callers;
        }
        long eliminated = callers.stream().mapToLong(Caller::eliminatedBytes).sum();
        return new Allocation(key.type(), key.frame(), eliminated, missed(callers), callers);
    }

    private static long missed(List<Caller> callers) {
        return callers.stream().noneMatch(caller -> caller.eliminatedShare() >= MOSTLY)
                ? 0
                : callers.stream()
                        .filter(caller -> caller.eliminatedShare() < HARDLY && caller.samples() >= MIN_SAMPLES)
                        .mapToLong(Caller::allocatedBytes)
                        .sum();
    }

    private static List<Caller> callersAt(int level, Key key, Map<List<Frame>, long[]> byPath) {
        Map<Frame, long[]> byCaller = new HashMap<>();
        byPath.forEach((path, sums) -> {
            Frame caller = callerAt(level, path);
            long[] total = byCaller.computeIfAbsent(caller == null ? key.frame() : caller, frame -> new long[3]);
            Arrays.setAll(total, i -> total[i] + sums[i]);
        });
        List<Caller> callers = new ArrayList<>();
        byCaller.forEach((frame, sums) -> callers.add(new Caller(frame, sums[0], sums[1], (int) sums[2])));
        callers.sort(Comparator.comparingLong((Caller caller) -> -caller.eliminatedBytes() - caller.allocatedBytes())
                .thenComparing(caller -> caller.frame().toString()));
        return List.copyOf(callers);
    }

    /** The first frame outside the JDK from that level on, or else the outermost. */
    private static @Nullable Frame callerAt(int level, List<Frame> path) {
        for (int i = level; i < path.size(); i++) {
            if (!path.get(i).isLibrary()) {
                return path.get(i);
            }
        }
        return path.isEmpty() ? null : path.get(path.size() - 1);
    }
}
