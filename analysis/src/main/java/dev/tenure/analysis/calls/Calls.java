package dev.tenure.analysis.calls;

import dev.tenure.analysis.AnalysisException;
import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.run.Recording;
import dev.tenure.analysis.run.SampleTable;
import dev.tenure.analysis.site.Estimate;
import dev.tenure.analysis.site.Fates;
import dev.tenure.analysis.site.Measure;
import dev.tenure.recording.event.CallCount;
import dev.tenure.recording.event.Frame;
import dev.tenure.recording.event.TimedCall;
import dev.tenure.recording.event.Watch;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The methods that a recording watched.
 *
 * @param methods the most time first
 * @param problems about patterns that matched nothing or too much
 * @param cutShare of the sampled bytes, those whose stack was cut, so that a method further out is not charged
 */
public record Calls(List<MethodCalls> methods, List<String> problems, double cutShare) {

    private static final class Sums {
        long calls;
        int maxDepth;
        long nanos;
        final List<TimedCall> timed = new ArrayList<>();
        final Estimate.Sum allocated = new Estimate.Sum();
        final Estimate.Sum promoted = new Estimate.Sum();
        final CallerTree tree = new CallerTree();
    }

    public static boolean wereRecorded(Recording recording) {
        return !recording.all(CallCount.class).isEmpty();
    }

    /** Throws {@link AnalysisException} if no method was watched. */
    public static Calls of(RecordedRun run) {
        Recording recording = run.recording();
        List<String> problems = recording.all(Watch.class).stream()
                .map(Watch::problem)
                .filter(problem -> !problem.isEmpty())
                .distinct()
                .toList();
        if (!wereRecorded(recording)) {
            throw new AnalysisException(recording.name() + " has no calls: "
                    + (problems.isEmpty()
                            ? "no method was watched. Record with --calls 'package.Class#method'."
                            : problems.get(0)));
        }
        Map<String, Sums> methods = new HashMap<>();
        for (CallCount count : recording.all(CallCount.class)) {
            Sums sums = methods.computeIfAbsent(count.method(), method -> new Sums());
            sums.calls += count.calls();
            sums.maxDepth = Math.max(sums.maxDepth, count.maxDepth());
            sums.nanos += count.nanos();
        }
        List<@Nullable Sums> byFrame = new ArrayList<>();
        recording
                .symbols()
                .frames()
                .forEach(frame -> byFrame.add(methods.get(frame.className() + "." + frame.method())));
        for (TimedCall call : recording.all(TimedCall.class)) {
            int[] frames = recording.symbols().stacks().get(call.stack()).frames();
            Sums sums = frames.length == 0 ? null : byFrame.get(frames[0]);
            if (sums != null) {
                sums.timed.add(call);
                double calls = (double) call.weight();
                sums.tree.add(pathAbove(recording, frames, 0), calls, calls * call.nanos(), 0, 0);
            }
        }
        double cutShare = chargeAllocations(run, byFrame);
        return new Calls(
                methods.entrySet().stream()
                        .map(entry -> result(entry.getKey(), entry.getValue()))
                        .sorted(Comparator.comparingLong(MethodCalls::totalNanos)
                                .thenComparingLong(MethodCalls::calls)
                                .reversed()
                                .thenComparing(MethodCalls::method))
                        .toList(),
                problems,
                cutShare);
    }

    /** Charges each sample to every watched method on its stack, once. Returns the share with a cut stack. */
    private static double chargeAllocations(RecordedRun run, List<@Nullable Sums> byFrame) {
        Recording recording = run.recording();
        SampleTable samples = recording.samples();
        Fates fates = new Fates(run);
        Map<Integer, List<Integer>> byStack = new HashMap<>();
        for (int sample = 0; sample < samples.count(); sample++) {
            if (!samples.isEliminated(sample)) {
                byStack.computeIfAbsent(samples.stack(sample), stack -> new ArrayList<>())
                        .add(sample);
            }
        }
        double all = 0;
        double cut = 0;
        for (Map.Entry<Integer, List<Integer>> group : byStack.entrySet()) {
            var stack = recording.symbols().stacks().get(group.getKey());
            Map<Sums, Integer> outermost = outermost(recording, stack.frames(), byFrame);
            double allocated = 0;
            double promoted = 0;
            for (int sample : group.getValue()) {
                double share = Measure.PROMOTED.share(run, fates, sample);
                allocated += samples.weight(sample);
                promoted += share * samples.weight(sample);
                for (Sums sums : outermost.keySet()) {
                    sums.allocated.add(samples.size(sample), samples.weight(sample), 1);
                    sums.promoted.add(samples.size(sample), samples.weight(sample), share);
                }
            }
            for (Map.Entry<Sums, Integer> method : outermost.entrySet()) {
                method.getKey()
                        .tree
                        .add(pathAbove(recording, stack.frames(), method.getValue()), 0, 0, allocated, promoted);
            }
            all += allocated;
            cut += stack.truncated() ? allocated : 0;
        }
        return all == 0 ? 0 : cut / all;
    }

    /** Where each watched method is furthest out on a stack. None, if the probe itself allocated. */
    private static Map<Sums, Integer> outermost(Recording recording, int[] frames, List<@Nullable Sums> byFrame) {
        Map<Sums, Integer> positions = new LinkedHashMap<>();
        for (int i = 0; i < frames.length; i++) {
            Sums sums = byFrame.get(frames[i]);
            if (sums != null) {
                positions.put(sums, i);
            } else if (recording.symbols().frames().get(frames[i]).className().equals("java.lang.TenureCall")) {
                return Map.of();
            }
        }
        return positions;
    }

    private static List<Frame> pathAbove(Recording recording, int[] frames, int position) {
        List<Frame> path = new ArrayList<>();
        for (int i = position + 1; i < frames.length && path.size() < CallerTree.DEPTH; i++) {
            path.add(recording.symbols().frames().get(frames[i]));
        }
        return path;
    }

    private static MethodCalls result(String method, Sums sums) {
        sums.timed.sort(Comparator.comparingLong(TimedCall::nanos));
        MethodCalls.Times times = sums.timed.isEmpty()
                ? null
                : new MethodCalls.Times(
                        sums.timed.size(),
                        percentile(sums.timed, 0.5),
                        percentile(sums.timed, 0.9),
                        percentile(sums.timed, 0.99));
        return new MethodCalls(
                method,
                sums.calls,
                sums.maxDepth,
                sums.nanos,
                times,
                sums.allocated.estimate(),
                sums.promoted.estimate(),
                sums.tree.callers());
    }

    private static long percentile(List<TimedCall> sorted, double share) {
        double left = share * sorted.stream().mapToLong(TimedCall::weight).sum();
        for (TimedCall call : sorted) {
            left -= call.weight();
            if (left <= 0) {
                return call.nanos();
            }
        }
        return sorted.get(sorted.size() - 1).nanos();
    }
}
