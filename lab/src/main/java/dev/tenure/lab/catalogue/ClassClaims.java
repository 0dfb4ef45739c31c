package dev.tenure.lab.catalogue;

import static dev.tenure.lab.catalogue.Claim.G1;
import static dev.tenure.lab.catalogue.Claim.H100;
import static dev.tenure.lab.catalogue.Claim.SERIAL;

import dev.tenure.lab.bench.Bench;
import dev.tenure.lab.bench.Observation;
import dev.tenure.lab.bench.Run;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

final class ClassClaims {
    private static final String PERM_FLAGS = "-XX:PermSize=16m -XX:MaxPermSize=16m";
    private static final String CONCURRENTLY = G1 + " -XX:+ExplicitGCInvokesConcurrent -XX:MaxTenuringThreshold=0";

    private ClassClaims() {}

    static List<Claim> all() {
        return List.of(
                new Claim(
                                "permgen",
                                "The JVM keeps classes and interned strings in a PermGen, which MaxPermSize limits.")
                        .run("Sizes", "")
                        .predicts("The JVM takes MaxPermSize, and has a memory pool named Perm Gen.")
                        .judge(ClassClaims::permGen)
                        .rule("""
                                Interned strings moved to the heap in JDK 7, and classes to metaspace in JDK 8. The nearest
                                flag is MaxMetaspaceSize."""),
                new Claim("metaspace-size-initial", "MetaspaceSize is the initial size of metaspace.")
                        .run("Sizes", "-XX:MetaspaceSize=100m")
                        .predicts("With MetaspaceSize=100m, 100 MB are committed from the start.")
                        .judge(ClassClaims::metaspace)
                        .rule("""
                                Metaspace is committed as classes are loaded. MetaspaceSize is the size at which it first
                                causes a collection."""),
                new Claim(
                                "class-unloading",
                                "A class is unloaded only when its instances, loader and Class are unreachable.")
                        .run("ClassUnloading", "")
                        .predicts("Any one of the three keeps the class. With none, a collection unloads it.")
                        .judge(ClassClaims::unloading)
                        .further(bench -> Observation.words(
                                "After a concurrent cycle of G1 it was %s; without ClassUnloadingWithConcurrentMark, %s.",
                                bench.run(CONCURRENTLY).text("holding nothing"),
                                bench.run(CONCURRENTLY + " -XX:-ClassUnloadingWithConcurrentMark")
                                        .text("holding nothing")))
                        .rule(
                                "A loader and its classes refer to each other, so they are unloaded together or not at all."),
                new Claim(
                                "string-table-heap-gc",
                                "An interned string is a heap object like any other, and dies when it is unused.")
                        .run("InternedStrings", SERIAL + " -Xmx10m")
                        .predicts(
                                "30 MB of interned strings pass through a 10 MB heap if dropped, and fill it if kept.")
                        .judge(ClassClaims::interned)
                        .rule("The string table holds weak references to ordinary strings on the heap."),
                new Claim(
                                "string-literal-lazy",
                                "A literal enters the string table when it is first executed, and only once.")
                        .run("LazyLiteral", "")
                        .predicts(
                                "An equal string is not in the table before the literal runs, and is there afterwards.")
                        .judge(ClassClaims::literal)
                        .rule("""
                                The ldc instruction resolves its constant pool entry on first use: it interns the string and
                                stores the reference in the run-time constant pool."""),
                new Claim("string-table-buckets", "More buckets in the string table make interning faster.")
                        .run("InternSpeed", SERIAL + " -Xms128m -Xmx128m -XX:StringTableSize=200003")
                        .predicts("200,000 strings take at least 1.5 times as long with 1,009 buckets as with 200,003.")
                        .judge(ClassClaims::buckets)
                        .rule("""
                                Each intern() walks one bucket's chain. From JDK 11 the table grows by itself, so the flag
                                matters less."""),
                new Claim("intern-savings", "Many equal strings take far less heap after intern().")
                        .run("InternSavings", SERIAL + " -Xmx128m -XX:MarkSweepDeadRatio=0")
                        .predicts("200,000 strings with 20,000 values take under half the memory once interned.")
                        .judge(ClassClaims::savings)
                        .rule("Equal strings become one object with one array. Only the references to it remain."),
                new Claim(
                                "string-dedup",
                                "G1's deduplication shares the arrays of equal strings, not the String objects.")
                        .run("Deduplication", G1 + H100 + " -XX:+UseStringDeduplication")
                        .predicts(
                                "After five young collections, 20,000 strings with 2,000 values share about 2,000 arrays.")
                        .judge(ClassClaims::deduplication)
                        .rule("""
                                A background thread takes strings that have reached age 3, and points equal ones at one
                                array. From JDK 18 the other collectors can do so too."""));
    }

    private static Observation permGen(Bench bench) {
        boolean accepted = bench.accepts(PERM_FLAGS);
        String pools = bench.run(accepted ? PERM_FLAGS : "").text("pools");
        return Observation.of(
                accepted && pools.contains("Perm"),
                "The JVM %s MaxPermSize, and keeps classes in %s.",
                accepted ? "starts with" : "refuses",
                Stream.of(pools.split(", ", -1))
                        .filter(pool -> pool.matches(".*(Perm|Meta|Class).*"))
                        .collect(Collectors.joining(" and ")));
    }

    private static Observation metaspace(Bench bench) {
        Run run = bench.run();
        return Observation.of(
                Claim.near(run.mb("metaspace"), run.mb("MetaspaceSize")),
                "%.1f MB are committed, with MetaspaceSize at %.0f MB.",
                run.mb("metaspace"),
                run.mb("MetaspaceSize"));
    }

    private static Observation unloading(Bench bench) {
        Run run = bench.run();
        List<String> fates = Stream.of("instance", "loader", "class", "nothing")
                .map(held -> run.text("holding " + held))
                .toList();
        return Observation.of(
                fates.equals(List.of("kept", "kept", "kept", "unloaded")),
                "Holding an instance: %s. The loader: %s. The Class: %s. Nothing: %s.",
                fates.toArray());
    }

    private static Observation interned(Bench bench) {
        Run run = bench.run();
        return Observation.of(
                run.is("dropped error", "none") && run.text("kept error").matches("Java heap space.*|GC overhead.*"),
                "Dropped: %,d interned (error: %s). Kept: %,d interned (error: %s).",
                run.number("dropped"),
                run.text("dropped error"),
                run.number("kept"),
                run.text("kept error"));
    }

    private static Observation literal(Bench bench) {
        Run run = bench.run();
        List<String> facts = List.of(
                "absent before it runs",
                "resolves to the interned string",
                "present after it runs",
                "one object each time");
        return Observation.of(
                facts.stream().allMatch(run::yes),
                "The literal: %s.",
                facts.stream().map(fact -> (run.yes(fact) ? "" : "not ") + fact).collect(Collectors.joining(", ")));
    }

    private static Observation buckets(Bench bench) {
        Run many = bench.run();
        long few = bench.run("-XX:StringTableSize=1009").number("processor ms");
        return Observation.of(
                few > 1.5 * many.number("processor ms"),
                "%,d ms of processor time with 1,009 buckets, and %,d ms with %,d.",
                few,
                many.number("processor ms"),
                many.number("buckets"));
    }

    private static Observation savings(Bench bench) {
        Run run = bench.run();
        return Observation.of(
                2 * run.number("interned KB") < run.number("separate KB"),
                "%,d KB became %,d KB.",
                run.number("separate KB"),
                run.number("interned KB"));
    }

    private static Observation deduplication(Bench bench) {
        Run run = bench.run();
        long objects = run.number("String objects");
        return Observation.of(
                2 * run.number("arrays after") < run.number("arrays before") && objects == run.number("arrays before"),
                "%,d arrays became %,d, under %,d String objects.",
                run.number("arrays before"),
                run.number("arrays after"),
                objects);
    }
}
