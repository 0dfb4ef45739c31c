package dev.tenure.lab.catalogue;

import static dev.tenure.lab.catalogue.Claim.H20;
import static dev.tenure.lab.catalogue.Claim.PARALLEL;
import static dev.tenure.lab.catalogue.Claim.SERIAL;

import dev.tenure.lab.bench.Bench;
import dev.tenure.lab.bench.NotApplicable;
import dev.tenure.lab.bench.Observation;
import dev.tenure.lab.bench.Run;
import java.util.List;
import java.util.function.Function;

final class ExhaustionClaims {
    /** Leaves most of a small address space to the stacks. */
    private static final String FEW_RESERVATIONS =
            SERIAL + " -Xmx32m -XX:CompressedClassSpaceSize=16m -XX:ReservedCodeCacheSize=16m";

    private ExhaustionClaims() {}

    static List<Claim> all() {
        return List.of(
                new Claim("oom-heap", "Keeping every object ends in full GCs, and then in an OutOfMemoryError.")
                        .run("HeapExhaustion", "-Xmx20m")
                        .predicts("A growing list causes full collections, and then 'Java heap space'.")
                        .judge(ExhaustionClaims::heap)
                        .rule("""
                                An allocation fails only after a full collection, and another that clears all soft
                                references, have made no room for it."""),
                new Claim("oom-uncatchable", "No catch block can stop an OutOfMemoryError, as it is no Throwable.")
                        .run("HeapExhaustion", "-Xmx20m")
                        .predicts("The program dies at the error, whatever it tries to catch.")
                        .judge(ExhaustionClaims::uncatchable)
                        .rule("""
                                It is an Error, and so a Throwable. Catching it is rarely wise, as any other thread may have
                                failed half way through something too."""),
                new Claim(
                                "oom-gc-overhead",
                                "With 98% of the time in GC and 2% freed, the JVM throws an error of its own.")
                        .run("GcOverhead", "-Xmx16m")
                        .predicts("Filling the heap with small objects ends in 'GC overhead limit exceeded'.")
                        .judge(bench -> fails(bench.run(), "GC overhead limit", "full collections"))
                        .onlyWhen("the collector is Parallel, up to JDK 21")
                        .side("Parallel", PARALLEL)
                        .side("Serial", SERIAL)
                        .rule("""
                                The limit is part of Parallel's adaptive sizing, and needs five such full collections in a
                                row. Where an allocation fails sooner, the error is 'Java heap space'."""),
                new Claim("oom-metaspace", "A program that keeps defining classes runs out of metaspace.")
                        .run("ManyClasses", "-XX:MaxMetaspaceSize=24m keep")
                        .predicts("Keeping one class after another ends in the error 'Metaspace'.")
                        .judge(bench -> fails(bench.run(), "Metaspace", "classes"))
                        .rule("""
                                Each loader takes its own chunks of metaspace, some kilobytes for even a tiny class. Without
                                MaxMetaspaceSize there is no limit but the machine's memory."""),
                new Claim("oom-direct", "Direct buffers run out with an error of their own, and only a GC frees them.")
                        .run("DirectMemory", "-Xms64m -Xmx64m")
                        .predicts("With a 64 MB heap, the seventh buffer of 10 MB fails for lack of direct memory.")
                        .judge(bench -> fails(bench.run(), "irect buffer memory", "buffers"))
                        .further(bench -> Observation.words(
                                "Of 12 that are dropped at once, %d are made under a limit of 50 MB, and %d with"
                                        + " DisableExplicitGC.",
                                bench.run("-XX:MaxDirectMemorySize=50m drop").number("buffers"),
                                bench.run("-XX:MaxDirectMemorySize=50m -XX:+DisableExplicitGC drop")
                                        .number("buffers")))
                        .rule("""
                                MaxDirectMemorySize defaults to the maximum heap. At that limit the JDK calls System.gc() so
                                that dead buffers are cleaned, which DisableExplicitGC prevents."""),
                new Claim(
                                "direct-buffer-speed",
                                "Reading into a direct buffer is much faster, though making one is slower.")
                        .run("DirectSpeed", "")
                        .predicts("Reading a cached file into a direct buffer takes under a third of the time.")
                        .judge(bench -> reading(bench.run(), 1.0 / 3))
                        .further(bench -> Observation.words(
                                "Allocating 1 KB took %,d ns against %,d.",
                                bench.run().number("direct allocation ns"),
                                bench.run().number("heap allocation ns")))
                        .onlyWhen("a modest gain is meant")
                        .side("any gain", "", bench -> reading(bench.run(), 1))
                        .side("three times as fast", "")
                        .rule(
                                "A direct buffer saves one copy in memory. The system call and the kernel's own copy remain."),
                new Claim("oom-native-thread", "The more that -Xss or the heap takes, the fewer threads can start.")
                        .run("ManyThreads", FEW_RESERVATIONS)
                        .predicts("In 1.5 GB of address space, fewer threads start with -Xss32m than with -Xss8m.")
                        .judge(bench -> fewerThreads(bench::inSmallAddressSpace))
                        .further(bench -> Observation.words(
                                "With -Xss8m and 512 MB more heap: %d.",
                                bench.inSmallAddressSpace("-Xss8m -Xmx544m").number("threads")))
                        .onlyWhen("address space is the limit")
                        .side("under ulimit -v", "")
                        .side("no limit, up to 200 threads", "", bench -> fewerThreads(bench::run))
                        .rule("""
                                Stacks and the heap reserve addresses, and use memory only where they are touched. A 64-bit
                                process meets the system's limit on threads long before it runs out of addresses."""),
                new Claim("thread-limit-error", "Starting one thread too many throws StackOverflowError.")
                        .run("ManyThreads", FEW_RESERVATIONS)
                        .predicts("When no more threads fit, Thread.start() throws StackOverflowError.")
                        .judge(ExhaustionClaims::threadError)
                        .rule("""
                                StackOverflowError means that one stack is full. When the system refuses another thread, the
                                JVM throws OutOfMemoryError, however empty the heap is."""),
                new Claim("oom-one-thread", "When OutOfMemoryError kills one thread, the rest go on with its memory.")
                        .run("OneThreadFails", SERIAL + H20)
                        .predicts("After a worker has failed to keep 8 + 8 MB, the main thread gets its 8 MB.")
                        .judge(ExhaustionClaims::oneThread)
                        .onlyWhen("the data dies with the thread")
                        .side("a local list", "")
                        .side("a static list", "static")
                        .rule(
                                "A dead thread's frames are no longer roots. What a static field holds stays where it is."));
    }

    private static Observation heap(Bench bench) {
        Run run = bench.run();
        if (run.is("error", "none")) {
            throw new NotApplicable("The program stopped at its own cap before the heap was full. Lower -Xmx.");
        }
        return Observation.of(
                run.number("full collections") > 0,
                "%s, with %,d KB kept and after %d full collections.",
                error(run),
                run.number("kept KB"),
                run.number("full collections"));
    }

    private static Observation uncatchable(Bench bench) {
        Run run = bench.run();
        if (run.is("error", "none")) {
            throw new NotApplicable("The heap did not run out, so there was nothing to catch.");
        }
        return Observation.of(
                !run.yes("allocated again"), "It caught %s as a Throwable, emptied its list and went on.", error(run));
    }

    private static String error(Run run) {
        return run.is("error", "none") ? "No error" : "'" + run.text("error") + "'";
    }

    private static Observation fails(Run run, String message, String counted) {
        return Observation.of(
                run.text("error").contains(message), "%s after %,d %s.", error(run), run.number(counted), counted);
    }

    private static Observation reading(Run run, double mostShare) {
        double share = run.decimal("direct read ns") / run.decimal("heap read ns");
        return Observation.of(share < mostShare, "It took %.0f%% of a heap buffer's time.", 100 * share);
    }

    private static Observation fewerThreads(Function<String, Run> run) {
        long small = run.apply("-Xss8m").number("threads");
        long large = run.apply("-Xss32m").number("threads");
        return Observation.of(large < small, "%d threads started with -Xss8m, and %d with -Xss32m.", small, large);
    }

    private static Observation threadError(Bench bench) {
        Run run = bench.inSmallAddressSpace("-Xss32m");
        if (run.is("error", "none")) {
            throw new NotApplicable("All threads started: this system does not enforce ulimit -v.");
        }
        return Observation.of(
                run.text("error").contains("StackOverflowError"),
                "%s after %d threads.",
                error(run),
                run.number("threads"));
    }

    private static Observation oneThread(Bench bench) {
        Run run = bench.run();
        if (!run.yes("worker failed")) {
            throw new NotApplicable("The worker did not run out of memory.");
        }
        return Observation.of(
                !run.yes("main failed"),
                "The worker died, and the main thread %s.",
                run.yes("main failed") ? "ran out of memory too" : "got its 8 MB");
    }
}
