package dev.tenure.lab.catalogue;

import static dev.tenure.lab.catalogue.Claim.H600;
import static dev.tenure.lab.catalogue.Claim.PARALLEL;
import static dev.tenure.lab.catalogue.Claim.SERIAL;
import static dev.tenure.lab.catalogue.Claim.near;

import dev.tenure.lab.bench.Bench;
import dev.tenure.lab.bench.NotApplicable;
import dev.tenure.lab.bench.Observation;
import dev.tenure.lab.bench.Run;
import java.util.List;

final class SizingClaims {
    private SizingClaims() {}

    static List<Claim> all() {
        return List.of(
                new Claim("heap-defaults", "The heap starts at 1/64 of RAM, and may grow to 1/4.")
                        .runInDefaultHeap("Sizes", "")
                        .predicts("With no flags, InitialHeapSize and MaxHeapSize are those shares of memory.")
                        .judge(SizingClaims::defaults)
                        .onlyWhen("RAM is not tiny")
                        .side("4 GB of RAM", "-XX:MaxRAM=4g")
                        .side("128 MB of RAM", "-XX:MaxRAM=128m")
                        .rule("""
                                Below 250 MB of RAM the maximum is a half, and up to 500 MB it is about 125 MB. Above 120 GB
                                it stops where compressed pointers end. In a container, RAM is the container's limit."""),
                new Claim("client-server", "-client selects another VM, with a default heap of 1 to 64 MB.")
                        .runInDefaultHeap("Sizes", "")
                        .predicts("-client and -server start VMs of different names.")
                        .judge(SizingClaims::client)
                        .rule("A 64-bit JDK has only the Server VM. It accepts -client and ignores it."),
                new Claim("new-ratio", "Old is twice as large as young; NewRatio=4 makes young a fifth.")
                        .run("Sizes", H600)
                        .predicts("A 600 MB heap has 400 MB of old and 200 MB of young.")
                        .judge(SizingClaims::newRatio)
                        .further(bench -> Observation.words(
                                "With NewRatio=4, young has %.0f MB.", young(spaces(bench, "-XX:NewRatio=4"))))
                        .onlyWhen("the collector is not G1")
                        .underEachCollector()
                        .rule("""
                                Serial and Parallel split the heap once, by NewRatio. G1 sizes young anew after each pause,
                                between 5% and 60% of the heap, and heeds NewRatio only if you set it."""),
                new Claim("survivor-ratio", "Eden and the two survivor spaces stand as 8:1:1.")
                        .run("Sizes", H600)
                        .predicts("Eden is 8 times as large as a survivor space.")
                        .judge(SizingClaims::survivorRatio)
                        .onlyWhen("the collector is Serial, or Parallel at start-up with the flag given")
                        .underEachCollector()
                        .side("Parallel, flag given", PARALLEL + " -XX:SurvivorRatio=8")
                        .rule("""
                                Parallel starts from InitialSurvivorRatio, which gives 6:1:1, and then resizes the spaces
                                after every collection. G1 takes survivor regions as it needs them."""),
                new Claim("survivor-ratio-os", "Eden is 8 survivor spaces large on Linux, but 6 on Windows.")
                        .run("Sizes", H600)
                        .predicts("On this system, Serial and Parallel have the same ratio.")
                        .judge(SizingClaims::ratioBySystem)
                        .rule("The collector decides. Parallel starts at 6:1 and Serial at 8:1, on every system."),
                new Claim("one-survivor-counted", "The heap's reported size leaves out one survivor space.")
                        .run("Sizes", H600)
                        .predicts("Runtime.totalMemory() is less than -Xms by one survivor space.")
                        .judge(SizingClaims::reportedSize)
                        .onlyWhen("the collector is not G1")
                        .underEachCollector()
                        .rule("""
                                One survivor space is always empty, so the program can never use it. G1 sets none aside:
                                it copies into any free region."""),
                new Claim("heap-growth-full-gc", "A heap needs full GCs in order to grow, so -Xms should equal -Xmx.")
                        .run("HeapGrowth", "-Xms8m -Xmx512m")
                        .predicts("Keeping 90 MB in a heap that starts at 8 MB causes full collections.")
                        .judge(SizingClaims::growth)
                        .further(bench -> Observation.words(
                                "With -Xms512m: %d.",
                                bench.run("-Xms512m -Xmx512m").number("full collections")))
                        .onlyWhen("the collector is Serial up to JDK 21, or Parallel up to 17")
                        .underEachCollector()
                        .rule("""
                                Older Serial and Parallel run a full collection when the committed part of old is too
                                small. Newer ones, and G1, first commit more."""),
                new Claim("heap-free-ratio", "MinHeapFreeRatio and MaxHeapFreeRatio make the heap grow and shrink.")
                        .run("HeapShrinking", "-Xms16m -Xmx512m")
                        .predicts("When nine tenths of 80 MB die, five full collections give back over half of old.")
                        .judge(SizingClaims::shrinking)
                        .onlyWhen("the collector is not Parallel at its defaults")
                        .underEachCollector()
                        .rule("""
                                A full collection resizes old to keep its free share between the ratios. Serial drops 0%,
                                10%, 40% and then all of the excess. Parallel's ratios default to 0 and 100."""),
                new Claim("tlab-one-percent", "A thread's allocation buffer (TLAB) takes 1% of eden.")
                        .run("TlabSize", SERIAL + H600)
                        .predicts("In an eden of 160 MB, a TLAB has 1.6 MB.")
                        .judge(SizingClaims::tlab)
                        .further(bench -> Observation.words(
                                "With TLABWasteTargetPercent=10 it is %.0f%%.",
                                tlabPercent(bench.run("-XX:TLABWasteTargetPercent=10"))))
                        .rule("""
                                The 1% is a target for waste. A buffer is half empty on average when a collection comes, so
                                it may take 2% of the thread's share of eden."""));
    }

    private static Observation defaults(Bench bench) {
        Run run = bench.run();
        boolean given = run.command().stream().anyMatch(word -> word.startsWith("-XX:MaxRAM="));
        double ram = run.mb(given ? "MaxRAM" : "ram");
        double initial = run.mb("InitialHeapSize");
        double max = run.mb("MaxHeapSize");
        // Sizes are rounded up to 2 MB, or to a region.
        return Observation.of(
                (near(initial, ram / 64) || Math.abs(initial - ram / 64) < 2) && near(max, ram / 4),
                "Of %,.0f MB, it starts with %,.0f MB (1/%.0f) and may take %,.0f MB (1/%.1f).",
                ram,
                initial,
                ram / initial,
                max,
                ram / max);
    }

    private static Observation client(Bench bench) {
        Run client = bench.run("-client");
        String server = bench.run("-server").text("vm");
        return Observation.of(
                !client.is("vm", server),
                "-client gave the %s with a heap of up to %,.0f MB, and -server the %s.",
                client.text("vm"),
                client.mb("MaxHeapSize"),
                server);
    }

    private static Run spaces(Bench bench, String pinned) {
        Run run = bench.run(pinned);
        if (run.all("eden").isEmpty()) {
            throw new NotApplicable(run.text("collector") + " has no eden and no survivor spaces.");
        }
        return run;
    }

    private static double young(Run run) {
        return run.mb("eden") + 2 * run.mb("survivor");
    }

    private static Observation newRatio(Bench bench) {
        Run run = spaces(bench, "");
        return Observation.of(
                near(run.mb("old") / young(run), 2),
                "%s has %.0f MB of old and %.0f MB of young; NewRatio reads %s.",
                run.text("collector"),
                run.mb("old"),
                young(run),
                run.text("NewRatio"));
    }

    private static double edenToSurvivor(Run run) {
        return run.mb("eden") / run.mb("survivor");
    }

    private static Observation survivorRatio(Bench bench) {
        Run run = spaces(bench, "");
        return Observation.of(
                near(edenToSurvivor(run), 8),
                "%s starts with %.0f MB of eden and survivor spaces of %.0f MB; SurvivorRatio reads %s.",
                run.text("collector"),
                run.mb("eden"),
                run.mb("survivor"),
                run.text("SurvivorRatio"));
    }

    private static Observation ratioBySystem(Bench bench) {
        Run serial = bench.run(SERIAL);
        Run parallel = bench.run(PARALLEL);
        int predicted = serial.text("os").startsWith("Windows") ? 6 : 8;
        return Observation.of(
                near(edenToSurvivor(serial), predicted) && near(edenToSurvivor(parallel), predicted),
                "On %s, Serial has %.0f:1 and Parallel %.0f:1.",
                serial.text("os"),
                edenToSurvivor(serial),
                edenToSurvivor(parallel));
    }

    private static Observation reportedSize(Bench bench) {
        Run run = spaces(bench, "");
        double missing = run.mb("InitialHeapSize") - run.mb("totalMemory()");
        return Observation.of(
                missing > 0 && near(missing, run.mb("survivor")),
                "%s reports %.0f of %.0f MB, and a survivor space has %.0f MB.",
                run.text("collector"),
                run.mb("totalMemory()"),
                run.mb("InitialHeapSize"),
                run.mb("survivor"));
    }

    private static Observation growth(Bench bench) {
        Run run = bench.run();
        return Observation.of(
                run.number("full collections") > 0,
                "%s reached %d MB. Full collections: %d.",
                run.text("collector"),
                run.number("heap MB"),
                run.number("full collections"));
    }

    private static Observation shrinking(Bench bench) {
        Run run = bench.run();
        long peak = run.number("old MB at the peak");
        return Observation.of(
                2 * run.number("old MB") < peak,
                "%s, with ratios of %s: old went from %d MB to %s.",
                run.text("collector"),
                run.text("ratios"),
                peak,
                String.join(", ", run.all("old MB")));
    }

    private static double tlabPercent(Run run) {
        return 100 * run.decimal("TLAB KB") / run.decimal("eden KB");
    }

    private static Observation tlab(Bench bench) {
        Run run = bench.run();
        return Observation.of(
                near(tlabPercent(run), 1),
                "A TLAB has %,d KB, %.1f%% of eden.",
                run.number("TLAB KB"),
                tlabPercent(run));
    }
}
