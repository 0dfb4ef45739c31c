package dev.tenure.lab.catalogue;

import dev.tenure.lab.bench.Bench;
import dev.tenure.lab.bench.NotApplicable;
import dev.tenure.lab.bench.Observation;
import dev.tenure.lab.bench.Run;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

final class ReferenceClaims {
    private static final List<String> ROOTS = List.of("static field", "live frame", "held monitor", "running thread");

    private ReferenceClaims() {}

    static List<Claim> all() {
        return List.of(
                new Claim(
                                "gc-roots",
                                "A static field, a live frame, a held monitor or a running thread keeps an object.")
                        .run("GcRoots", "")
                        .predicts(
                                "An object that only one of them holds survives a collection, and dies when that lets go.")
                        .judge(ReferenceClaims::roots)
                        .rule("""
                                The collector starts from what the program can use without following a reference: stacks,
                                locks, threads, JNI handles, and the static fields of live classes."""),
                new Claim("reference-cycle", "A cycle of objects is collected once it is unreachable.")
                        .run("Cycle", "")
                        .predicts("One collection frees two objects that refer to each other.")
                        .judge(bench -> Observation.of(
                                bench.run().is("cycle", "freed"),
                                "The cycle was %s.",
                                bench.run().text("cycle")))
                        .rule(
                                "HotSpot traces from the roots and counts no references. What it does not reach is garbage."),
                new Claim("loitering-pop", "A stack on an array leaks what it pops; a library's list does not.")
                        .run("Loitering", "")
                        .predicts("A popped element is kept until its place is nulled. ArrayList.remove frees it.")
                        .judge(ReferenceClaims::loitering)
                        .rule("The collector follows every element of an array. It knows nothing of a 'size' field."),
                new Claim("soft-reference", "Softly held objects go only when memory is short, and are then queued.")
                        .run("SoftReferences", "-Xmx20m")
                        .predicts(
                                "An idle one stays while memory is free. Five of 4 MB in a 20 MB heap cause no error.")
                        .judge(ReferenceClaims::soft)
                        .onlyWhen("the object was used recently")
                        .side("1 s for each free MB, the default", "-XX:SoftRefLRUPolicyMSPerMB=1000")
                        .side("10 ms for each free MB", "-XX:SoftRefLRUPolicyMSPerMB=10")
                        .rule("""
                                A soft reference is cleared when it has been idle for SoftRefLRUPolicyMSPerMB for each free
                                megabyte, and in any case before an OutOfMemoryError."""),
                new Claim("weak-reference", "A weakly held object dies at the next GC.")
                        .run("WeakReferences", "-Xms64m -Xmx64m")
                        .predicts("The first young collection clears the reference.")
                        .judge(ReferenceClaims::weak)
                        .onlyWhen("that GC covers the object")
                        .side("a young object", "")
                        .side("a promoted object", "promoted")
                        .rule(
                                "A young collection takes all of old to be alive. Only a full one, or a marking, finds out."),
                new Claim(
                                "phantom-reference",
                                "A phantom reference gives nothing, keeps nothing, and notifies a queue.")
                        .run("PhantomReferences", "")
                        .predicts("get() is null, 8 MB are freed without clear(), and the reference is queued.")
                        .judge(ReferenceClaims::phantom)
                        .rule("""
                                The collector clears and queues it when its object is gone for good. Early builds of JDK 8
                                kept the object until the program called clear()."""),
                new Claim(
                                "finalize-resurrection",
                                "An object can save itself in finalize(), but only once, and takes two GCs to free.")
                        .run("Finalization", "")
                        .predicts(
                                "The object outlives its first death and not its second, with one call of finalize().")
                        .judge(ReferenceClaims::resurrection)
                        .rule("""
                                The JVM registers a finalizable object once, when it is made. The collection that finds it
                                dead must keep it for the finalizer."""),
                new Claim("finalizer-low-priority", "finalize() runs on a thread whose priority is far below normal.")
                        .run("Finalization", "")
                        .predicts("Inside finalize(), the priority is below the normal 5.")
                        .judge(ReferenceClaims::priority)
                        .rule("""
                                It is the maximum less 2. Finalizers fall behind because one thread runs them all, and by
                                default Linux ignores Java's priorities anyway."""));
    }

    private static Observation roots(Bench bench) {
        Run run = bench.run();
        return Observation.of(
                ROOTS.stream().allMatch(root -> run.is(root + " holds", "alive") && run.is(root + " let go", "freed")),
                "While held, then let go: %s.",
                ROOTS.stream()
                        .map(root -> root + " " + run.text(root + " holds") + ", " + run.text(root + " let go"))
                        .collect(Collectors.joining("; ")));
    }

    private static Observation loitering(Bench bench) {
        List<String> fates = Stream.of("popped", "popped and nulled", "removed from a list")
                .map(bench.run()::text)
                .toList();
        return Observation.of(
                fates.equals(List.of("kept", "freed", "freed")),
                "Popped: %s. Popped and nulled: %s. Removed from a list: %s.",
                fates.toArray());
    }

    private static Observation soft(Bench bench) {
        Run run = bench.run();
        return Observation.of(
                run.is("idle referent", "kept") && run.number("queued") == run.number("cleared of five"),
                "Idle for 0.3 s with %d MB free, it was %s. Of the five, %d were cleared and %d queued.",
                run.number("free MB"),
                run.text("idle referent"),
                run.number("cleared of five"),
                run.number("queued"));
    }

    private static Observation weak(Bench bench) {
        Run run = bench.run();
        return Observation.of(
                run.is("after a young collection", "cleared"),
                "After a young collection: %s. After a full one: %s.",
                run.text("after a young collection"),
                run.text("after a full collection"));
    }

    private static Observation phantom(Bench bench) {
        Run run = bench.run();
        return Observation.of(
                run.is("get() while alive", "null") && run.number("freed MB") >= 7 && run.yes("queued"),
                "get() gave %s, %d MB were freed, and it was %s.",
                run.text("get() while alive"),
                run.number("freed MB"),
                run.yes("queued") ? "queued" : "not queued");
    }

    private static Observation resurrection(Bench bench) {
        Run run = bench.run();
        return Observation.of(
                run.is("first death", "rescued") && run.is("second death", "dead") && run.number("calls") == 1,
                "First %s, then %s; calls of finalize(): %d. It held %d MB after one collection and %d after a later one.",
                run.text("first death"),
                run.text("second death"),
                run.number("calls"),
                run.number("MB after the first collection"),
                run.number("MB after a later collection"));
    }

    private static Observation priority(Bench bench) {
        Run run = bench.run();
        if (run.number("calls") == 0) {
            throw new NotApplicable("No finalizer ran.");
        }
        long priority = run.number("finalizer priority");
        return Observation.of(priority < Thread.NORM_PRIORITY, "It is %d.", priority);
    }
}
