package dev.tenure.lab.catalogue;

import static dev.tenure.lab.catalogue.Claim.H100;
import static dev.tenure.lab.catalogue.Claim.H20;
import static dev.tenure.lab.catalogue.Claim.PARALLEL;
import static dev.tenure.lab.catalogue.Claim.SERIAL;

import dev.tenure.lab.bench.Bench;
import dev.tenure.lab.bench.Observation;
import dev.tenure.lab.bench.Run;
import java.util.List;

final class PromotionClaims {
    private PromotionClaims() {}

    static List<Claim> all() {
        return List.of(
                new Claim(
                                "eden-first",
                                "New objects fill eden; then the living are copied, and the survivor spaces swap.")
                        .run("EdenFirst", SERIAL + H100)
                        .predicts("A 1.5 MB array lands in eden, and three pauses copy it to one survivor space, the"
                                + " other, and back.")
                        .judge(PromotionClaims::edenFirst)
                        .rule("""
                                A young collection stops all threads and copies what is alive out of eden and the occupied
                                survivor space into the empty one. The dead cost it nothing. Under G1 with small regions
                                this array is humongous, and so is never in eden."""),
                new Claim("age-threshold", "An object is promoted after age 15, the most that 4 bits can count.")
                        .run("Ageing", H100 + " 500")
                        .predicts("500 KB reach old at the 16th young collection.")
                        .judge(bench -> sixteenth(bench.replayed("500 KB kept", "")))
                        .further(bench -> "With MaxTenuringThreshold=3 under Serial: "
                                + promotion(bench.run(SERIAL + " -XX:MaxTenuringThreshold=3")) + ".")
                        .onlyWhen("the collector is Serial, G1, or Parallel without adaptive sizing")
                        .side("Serial", SERIAL, bench -> sixteenth(bench.replayed("500 KB kept, under Serial", "")))
                        .side("Parallel", PARALLEL, bench -> sixteenth(bench.run()))
                        .side(
                                "Parallel, not adaptive",
                                PARALLEL + " -XX:-UseAdaptiveSizePolicy",
                                bench -> sixteenth(bench.run()))
                        .rule("""
                                An object is promoted when its age has reached the threshold, so at collection threshold + 1.
                                15 is only the maximum: Parallel starts at 7 and adapts, and CMS stops at 6."""),
                new Claim("dynamic-age", "Objects are promoted younger once survivors pass TargetSurvivorRatio.")
                        .run("Ageing", SERIAL + H100)
                        .predicts("In a survivor space of 4 MB, 2,300 KB are promoted sooner than 1,900 KB.")
                        .judge(PromotionClaims::dynamicAge)
                        .further(bench -> "With TargetSurvivorRatio=90, 2,300 KB: "
                                + promotion(bench.run("-XX:TargetSurvivorRatio=90 2300")) + ".")
                        .rule("""
                                After each collection the JVM adds up the survivors from the youngest on. The age at which
                                they pass half of the space is the next threshold."""),
                new Claim("survivor-overflow", "Live objects that find no room in survivor space are promoted at once.")
                        .run("Overflow", SERIAL + H100)
                        .predicts("Of 6 MB of small objects, 4 MB stay young and 2 MB are promoted at once.")
                        .judge(PromotionClaims::overflow)
                        .further(bench -> Observation.words(
                                "Of one 6 MB array, %,d KB were promoted.",
                                bench.replayed("one 6 MB array", "array").number("promoted KB")))
                        .rule("""
An object that does not fit in what is left of the survivor space is promoted. The order of
copying picks the victims, and their age plays no part."""),
                new Claim("large-object-to-old", "A large object is allocated straight in old.")
                        .run("LargeArrays", SERIAL + H20 + " -XX:PretenureSizeThreshold=1m 4")
                        .predicts("A large array lands in old, with no collection.")
                        .judge(bench -> bypass(bench.replayed("a 4 MB array", "")))
                        .onlyWhen("eden lacks room, or the object is pretenured")
                        .side(
                                "Serial, 7 MB, no threshold",
                                SERIAL + " -XX:PretenureSizeThreshold=0 7",
                                bench -> bypass(bench.run()))
                        .side("Parallel, 4 MB", PARALLEL, bench -> bypass(bench.run()))
                        .side("Parallel, 5 MB and then 4", PARALLEL + " 5 4", bench -> bypass(bench.run()))
                        .rule("""
                                Serial puts an object in old if it exceeds eden or PretenureSizeThreshold, which is off by
                                default. Parallel ignores that flag, and does so if the object does not fit and is at least
                                half of eden."""),
                new Claim(
                                "demo-7mb-8mb",
                                "In 20 MB, 7 + 7 + 1 MB fit after collections, 8 MB go to old, and 8 + 8 MB fail.")
                        .run("LargeArrays", SERIAL + H20)
                        .predicts(
                                "7 + 7 + 1 MB cause collections and fit. 8 MB cause none. 8 + 8 MB run out of memory.")
                        .judge(PromotionClaims::sevenSevenOne)
                        .further(bench -> "8 MB: " + outcome(bench.replayed("8 MB", "8")) + " 8 + 8 MB: "
                                + outcome(bench.replayed("8 + 8 MB", "8 8")))
                        .rule("""
                                An object must fit whole in one space. 7 MB overflow a 1 MB survivor space into old. With its
                                header, 8 MB are more than eden, and old's 10 MB hold only one such array."""),
                new Claim(
                                "promotion-guarantee",
                                "When old has less room than is usually promoted, a full GC replaces the young one.")
                        .run("PromotionGuarantee", SERIAL + " -Xms60m -Xmx60m -Xmn40m -XX:MaxTenuringThreshold=0")
                        .predicts("With 2 MB promoted each time, collections stay young until old has under 2 MB free.")
                        .judge(bench -> guarantee(bench.replayed("14 MB in old, then 2 MB a collection", "")))
                        .onlyWhen("the JDK is 21 or older")
                        .rule("""
                                Old must have room for a padded average of past promotions, or for all of young. From JDK 25
                                that average also counts what full collections moved to old, so it switches sooner."""));
    }

    private static Observation edenFirst(Bench bench) {
        Run run = bench.replayed("a 1.5 MB array", "");
        long[] at = run.all("address").stream().mapToLong(Long::parseLong).toArray();
        boolean swapped = 2 * Math.abs(at[2] - at[0]) < Math.abs(at[1] - at[0]);
        return Observation.of(
                run.number("eden grew by KB") >= 1536 && run.number("survivor KB") >= 1536 && swapped,
                "Eden grew by %,d KB. Survivor space then held %s KB, and the array %s.",
                run.number("eden grew by KB"),
                String.join(", ", run.all("survivor KB")),
                swapped ? "moved there and back" : "did not move there and back");
    }

    private static String promotion(Run run) {
        return (run.yes("promoted") ? "promoted at collection " : "still young after collection ")
                + run.text("collections");
    }

    private static Observation sixteenth(Run run) {
        return Observation.of(
                run.yes("promoted") && run.number("collections") == 16,
                "%s: %s.",
                run.text("collector"),
                promotion(run));
    }

    private static Observation dynamicAge(Bench bench) {
        Run under = bench.replayed("1,900 KB kept", "1900");
        Run over = bench.replayed("2,300 KB kept", "2300");
        return Observation.of(
                over.number("collections") < under.number("collections"),
                "1,900 KB: %s. 2,300 KB: %s.",
                promotion(under),
                promotion(over));
    }

    private static Observation overflow(Bench bench) {
        Run run = bench.replayed("6 MB of small objects", "");
        return Observation.of(
                run.number("promoted KB") > 1024 && run.number("survivor KB") > 0,
                "%,d KB stayed in survivor space, and %,d KB were promoted.",
                run.number("survivor KB"),
                run.number("promoted KB"));
    }

    private static Observation bypass(Run run) {
        List<String> landed = run.all("landed");
        String last = run.yes("out of memory") ? "nowhere" : landed.get(landed.size() - 1);
        return Observation.of(last.equals("in old"), "Under %s it landed %s.", run.text("collector"), last);
    }

    private static String outcome(Run run) {
        return Observation.words(
                "%s after %d young and %d full collections.",
                run.yes("out of memory") ? "OutOfMemoryError" : "fitted",
                run.number("young collections"),
                run.number("full collections"));
    }

    private static Observation sevenSevenOne(Bench bench) {
        Run run = bench.replayed("7 + 7 + 1 MB", "7 7 1");
        boolean collected = run.number("young collections") + run.number("full collections") > 0;
        return Observation.of(collected && !run.yes("out of memory"), "7 + 7 + 1 MB: %s", outcome(run));
    }

    private static Observation guarantee(Run run) {
        long free = run.number("old KB free then");
        // The padding lets the switch come a little early.
        return Observation.of(
                run.yes("became full") && free < 2560,
                "After %d young collections, with %,d KB of old free, %s.",
                run.number("young collections first"),
                free,
                run.yes("became full") ? "a full one ran" : "no full one had run");
    }
}
