package dev.tenure.lab.catalogue;

import static dev.tenure.lab.catalogue.Claim.G1;
import static dev.tenure.lab.catalogue.Claim.SERIAL;

import dev.tenure.analysis.history.GcEvent;
import dev.tenure.lab.bench.Bench;
import dev.tenure.lab.bench.NotApplicable;
import dev.tenure.lab.bench.Observation;
import dev.tenure.lab.bench.Run;
import java.util.List;

final class TriggerClaims {
    private TriggerClaims() {}

    static List<Claim> all() {
        return List.of(
                new Claim("full-gc-needs-full-old", "A full GC runs only when old has filled up.")
                        .run("ManyClasses", SERIAL + " -Xms128m -Xmx128m -XX:MaxMetaspaceSize=24m")
                        .predicts(
                                "Loading and dropping 15,000 classes leaves old nearly empty, so no full collection runs.")
                        .judge(TriggerClaims::withoutFullOld)
                        .rule("""
                                Metaspace, System.gc(), a heap dump and the promotion guarantee all cause full collections
                                while old has room."""),
                new Claim("young-before-full", "The JVM collects young first whenever it is about to run a full GC.")
                        .run("ExplicitGc", "")
                        .predicts("System.gc() causes one young collection and one full.")
                        .judge(bench -> counted(bench.run(), 1))
                        .onlyWhen("the collector is Parallel, up to JDK 21")
                        .underEachCollector()
                        .rule("Only Parallel ever obeyed ScavengeBeforeFullGC, and JDK 25 no longer has the flag."),
                new Claim("system-gc", "Calling System.gc() collects the whole heap, unless DisableExplicitGC is on.")
                        .run("ExplicitGc", "")
                        .predicts("One call causes one full collection.")
                        .judge(bench -> counted(bench.run(), 0))
                        .further(bench -> "With DisableExplicitGC: " + counts(bench.run("-XX:+DisableExplicitGC"))
                                + ". Under G1 with ExplicitGCInvokesConcurrent: "
                                + counts(bench.run(G1 + " -XX:+ExplicitGCInvokesConcurrent")) + ".")
                        .rule("""
                                The specification calls it a hint, but HotSpot collects the whole heap before the call
                                returns, unless a flag says otherwise."""),
                new Claim("full-gc-ten-times", "A collection of old takes about 10 times as long as one of young.")
                        .run("PauseLengths", SERIAL + " -Xms256m -Xmx256m -Xmn16m")
                        .predicts("With a million live objects in old, a full pause is 3 to 30 times a young one.")
                        .judge(bench -> pauseRatio(bench, 3, 30))
                        .onlyWhen("it is read as a direction, not as a factor")
                        .side("as a direction", "", bench -> pauseRatio(bench, 1, Double.POSITIVE_INFINITY))
                        .side("as a factor", "")
                        .rule("""
                                A pause follows what is alive in the space that is collected. The ratio belongs to the
                                program, and can be anything."""));
    }

    private static Observation withoutFullOld(Bench bench) {
        Run run = bench.run();
        long full = run.number("full collections");
        long percent = run.number("old peak percent");
        if (percent >= 90) {
            throw new NotApplicable("Old was " + percent + "% full, so this run cannot test the claim.");
        }
        return Observation.of(full == 0, "%d full collections, with old at most %d%% full.", full, percent);
    }

    private static String counts(Run run) {
        return run.text("young collections") + " young and " + run.text("full collections") + " full";
    }

    private static Observation counted(Run run, int leastYoung) {
        return Observation.of(
                run.number("young collections") >= leastYoung && run.number("full collections") > 0,
                "%s ran %s.",
                run.text("collector"),
                counts(run));
    }

    private static Observation pauseRatio(Bench bench, double least, double most) {
        List<GcEvent> pauses = bench.logged("").pauses();
        double young = shortest(pauses, GcEvent.Kind.YOUNG);
        double full = shortest(pauses, GcEvent.Kind.FULL);
        return Observation.of(
                full > least * young && full < most * young,
                "The shortest young pause took %.2f ms and the shortest full one %.1f ms: %,.0f times as long.",
                young,
                full,
                full / young);
    }

    /** Other processes can only lengthen a pause. */
    private static double shortest(List<GcEvent> pauses, GcEvent.Kind kind) {
        return pauses.stream()
                .filter(pause -> pause.kind() == kind)
                .mapToDouble(pause -> Math.max(0.001, pause.millis()))
                .min()
                .orElseThrow(() -> new NotApplicable("No " + kind + " collection ran."));
    }
}
