package dev.tenure.lab.catalogue;

import dev.tenure.lab.bench.Bench;
import dev.tenure.lab.bench.Observation;
import dev.tenure.lab.bench.Run;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Under {@code -Xbatch} a thread waits for the compiler, so that what gets compiled does not depend on the load. */
final class EscapeClaims {
    private EscapeClaims() {}

    static List<Claim> all() {
        return List.of(
                new Claim(
                                "ea-removes-allocation",
                                "Objects that do not escape cause no GC, and the code runs 6 times faster.")
                        .run("Escape", "-Xmx10m -Xbatch")
                        .predicts("Ten million small objects take nothing from a 10 MB heap.")
                        .judge(bench -> noAllocation(bench.run()))
                        .further(bench -> eliminated(bench, ""))
                        .onlyWhen("C2 compiles the code")
                        .side("C2", "-XX:TieredStopAtLevel=4")
                        .side("C1 alone", "-XX:TieredStopAtLevel=1")
                        .side("no escape analysis", "-XX:-DoEscapeAnalysis")
                        .rule("""
                                Only C2 has escape analysis, and it compiles a method after thousands of calls. Until then
                                every object is real."""),
                new Claim("ea-stack-allocation", "Objects that do not escape are allocated whole on the stack.")
                        .run("Escape", "-Xmx10m -Xbatch -XX:+DoEscapeAnalysis")
                        .predicts("With the analysis on and scalar replacement off, the heap is still not used.")
                        .judge(bench -> noAllocation(bench.run("-XX:-EliminateAllocations")))
                        .further(bench -> eliminated(bench, "-XX:-EliminateAllocations"))
                        .rule("""
                                HotSpot has no stack allocation. It replaces an object by its fields, which then live in
                                registers, or it allocates the object on the heap."""),
                new Claim(
                                "ea-eligibility",
                                "An object is really allocated if it is stored in a field, returned, or large.")
                        .run("EscapeRoutes", "-Xbatch")
                        .predicts("Each of the three takes heap bytes on every call.")
                        .judge(EscapeClaims::routes)
                        .further(bench -> eliminated(bench, ""))
                        .onlyWhen("the object still escapes after inlining")
                        .side("its maker is inlined", "")
                        .side("not inlined", "-XX:CompileCommand=quiet -XX:CompileCommand=dontinline,*::make")
                        .rule("""
                                C2 inlines first and judges escape afterwards, so a return alone is no escape. It replaces
                                an array of up to 64 elements, if every index is a constant."""),
                new Claim("lock-elision", "Locks on objects that only one thread can see are removed.")
                        .run("LockElision", "-Xbatch")
                        .predicts("Locking a new object costs almost nothing: not even the object is left.")
                        .judge(EscapeClaims::locks)
                        .rule("""
                                No other thread can contend for an object that does not escape, so C2 drops the lock. With
                                the lock gone, the object can go too."""));
    }

    private static Observation noAllocation(Run run) {
        long bytes = run.number("point bytes each");
        return Observation.of(
                bytes == 0,
                "%d heap bytes and %.1f ns for each object, and %,d collections.",
                bytes,
                run.decimal("point ns each"),
                run.number("collections"));
    }

    private static String eliminated(Bench bench, String pinned) {
        bench.showEliminated(pinned);
        return "";
    }

    private static Observation routes(Bench bench) {
        Run run = bench.run();
        ToLongFunction<String> bytes = route -> run.number(route + " bytes each");
        return Observation.of(
                Stream.of("stored", "returned", "long[65]").mapToLong(bytes).allMatch(each -> each > 0),
                "Heap bytes a call: %s.",
                Stream.of("stored", "returned", "long[65]", "long[32]", "variable index")
                        .map(route -> route + " " + bytes.applyAsLong(route))
                        .collect(Collectors.joining(", ")));
    }

    private static Observation locks(Bench bench) {
        Run run = bench.run();
        Run locked = bench.run("-XX:-EliminateLocks");
        double nanos = run.decimal("lock ns each");
        double lockedNanos = locked.decimal("lock ns each");
        // The time decides only where a flag has kept the object and removed its lock.
        return Observation.of(
                run.number("lock bytes each") == 0 || 3 * nanos < lockedNanos,
                "%d bytes and %.1f ns for each lock, against %d bytes and %.1f ns with -XX:-EliminateLocks.",
                run.number("lock bytes each"),
                nanos,
                locked.number("lock bytes each"),
                lockedNanos);
    }
}
