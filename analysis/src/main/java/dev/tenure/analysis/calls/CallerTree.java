package dev.tenure.analysis.calls;

import dev.tenure.analysis.calls.MethodCalls.Caller;
import dev.tenure.recording.event.Frame;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Sums what came to a method by each path of callers. */
final class CallerTree {
    static final int DEPTH = 8;

    /** A path with less than this share of every figure is left out. */
    private static final double NEGLIGIBLE = 0.01;

    private final Map<Frame, CallerTree> callers = new HashMap<>();
    private double calls;
    private double nanos;
    private double allocated;
    private double promoted;

    /** The path runs outward from the method's caller. */
    void add(List<Frame> path, double calls, double nanos, double allocated, double promoted) {
        CallerTree node = this;
        for (int level = 0; ; level++) {
            node.calls += calls;
            node.nanos += nanos;
            node.allocated += allocated;
            node.promoted += promoted;
            if (level == Math.min(DEPTH, path.size())) {
                return;
            }
            node = node.callers.computeIfAbsent(path.get(level), frame -> new CallerTree());
        }
    }

    List<Caller> callers() {
        return callersWithin(this);
    }

    private List<Caller> callersWithin(CallerTree root) {
        return callers.entrySet().stream()
                .filter(entry -> entry.getValue().weightWithin(root) >= NEGLIGIBLE)
                .sorted(Comparator.comparingDouble((Map.Entry<Frame, CallerTree> entry) -> -entry.getValue().calls)
                        .thenComparing(entry -> entry.getKey().toString()))
                .map(entry -> entry.getValue().asCaller(entry.getKey(), root))
                .toList();
    }

    private Caller asCaller(Frame frame, CallerTree root) {
        return new Caller(
                frame.toString(),
                share(calls, root.calls),
                share(nanos, root.nanos),
                Math.round(allocated),
                Math.round(promoted),
                callersWithin(root));
    }

    private double weightWithin(CallerTree root) {
        return Math.max(
                Math.max(share(calls, root.calls), share(nanos, root.nanos)),
                Math.max(share(allocated, root.allocated), share(promoted, root.promoted)));
    }

    private static double share(double part, double whole) {
        return whole > 0 ? part / whole : 0;
    }
}
