package dev.tenure.simulator.model;

import dev.tenure.simulator.Promotion;
import dev.tenure.simulator.PromotionRule;
import dev.tenure.simulator.Rule;
import dev.tenure.simulator.SimulatedCollection;
import dev.tenure.simulator.SimulatedCollection.Kind;
import dev.tenure.simulator.SimulatedCollection.Trigger;
import dev.tenure.simulator.Simulation;
import dev.tenure.simulator.Simulation.Detail;
import dev.tenure.simulator.Spaces;
import dev.tenure.simulator.Totals;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Keeps the accounts of one simulation. */
final class Ledger {
    private record Route(int site, PromotionRule rule) {}

    private final Detail detail;
    private final Map<Route, long[]> inRun = new HashMap<>();
    private final Map<Route, long[]> inPause = new HashMap<>();
    private final Set<Rule> rules = EnumSet.noneOf(Rule.class);
    private final List<SimulatedCollection> collections = new ArrayList<>();
    private Kind kind = Kind.CONCURRENT;
    private Trigger trigger = Trigger.EDEN_FULL;
    private Spaces before = new Spaces(0, 0, 0, 0, 0, 0);
    private long young;
    private long full;
    private long forcedFull;
    private long cycles;
    private long promoted;
    private long direct;
    private double pauseMillis;
    private double longestPause;

    Ledger(Detail detail) {
        this.detail = detail;
    }

    void begin(Kind kind, Trigger trigger, Spaces before) {
        this.kind = kind;
        this.trigger = trigger;
        this.before = before;
        inPause.clear();
    }

    /** Cites a rule in the pause under way, or else in the next. */
    void cite(Rule rule) {
        rules.add(rule);
    }

    void citeIf(boolean fired, Rule rule) {
        if (fired) {
            cite(rule);
        }
    }

    void toOld(int site, PromotionRule rule, long bytes) {
        if (bytes == 0) {
            return;
        }
        if (detail == Detail.COLLECTIONS) {
            inPause.computeIfAbsent(new Route(site, rule), route -> new long[1])[0] += bytes;
        }
        if (rule.isDirect()) {
            direct += bytes;
        } else if (kind == Kind.MIXED) {
            // The JVM's figures cannot tell these from the old objects that the same pause moves.
            return;
        } else {
            promoted += bytes;
        }
        if (detail != Detail.TOTALS) {
            inRun.computeIfAbsent(new Route(site, rule), route -> new long[1])[0] += bytes;
        }
    }

    void end(long clock, double millis, double work, Spaces after, int threshold, AgeTable ages) {
        young += kind == Kind.YOUNG || kind == Kind.MIXED ? 1 : 0;
        full += kind == Kind.FULL ? 1 : 0;
        forcedFull += kind == Kind.FULL && trigger != Trigger.SYSTEM_GC ? 1 : 0;
        pauseMillis += millis;
        longestPause = Math.max(longestPause, millis);
        if (detail == Detail.COLLECTIONS) {
            collections.add(new SimulatedCollection(
                    kind,
                    trigger,
                    clock,
                    millis,
                    work,
                    before,
                    after,
                    threshold,
                    ages.toList(),
                    sorted(inPause),
                    List.copyOf(rules)));
        }
        rules.clear();
    }

    void countCycle() {
        cycles++;
    }

    long fullCollections() {
        return full;
    }

    double pauseMillis() {
        return pauseMillis;
    }

    Simulation close(long reached, boolean outOfMemory) {
        Totals totals = new Totals(young, full, cycles, promoted, direct, pauseMillis, outOfMemory);
        return new Simulation(totals, forcedFull, longestPause, reached, sorted(inRun), List.copyOf(collections));
    }

    private static List<Promotion> sorted(Map<Route, long[]> routes) {
        return routes.entrySet().stream()
                .map(entry ->
                        new Promotion(entry.getKey().site(), entry.getKey().rule(), entry.getValue()[0]))
                .sorted(Comparator.comparingLong((Promotion promotion) -> -promotion.bytes())
                        .thenComparingInt(Promotion::site)
                        .thenComparing(Promotion::rule))
                .toList();
    }
}
