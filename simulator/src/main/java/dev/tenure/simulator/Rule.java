package dev.tenure.simulator;

import java.util.Locale;

/** The decisions of a collector that a simulated collection can cite, beside the {@link PromotionRule}s. */
public enum Rule {
    DYNAMIC_THRESHOLD("The survivors up to some age fill more than TargetSurvivorRatio, so that age is the threshold."),
    SURVIVOR_OVERFLOW("Survivor space was full, so the rest of what survived was promoted."),
    YOUNG_GUARANTEE("Old had less room than a young collection usually promotes, so a full collection ran instead."),
    PROMOTION_FAILURE("Old filled up in the middle of a young collection, so a full collection followed."),
    FULL_AFTER_YOUNG("Old had to grow, or the allocation still did not fit, so a full collection followed."),
    HEAP_TIGHT("The last full collection could not empty eden, so this one is full too."),
    DEAD_WOOD("Some garbage was left at the bottom of old, to save moving what lies above it."),
    OLD_RESIZE("Old was resized to keep its free share between MinHeapFreeRatio and MaxHeapFreeRatio."),
    YOUNG_RESIZE("Young was resized to follow old, by NewRatio."),
    LAST_DITCH("The allocation still did not fit, so the heap was compacted as far as it can be."),
    SCAVENGE_BEFORE_FULL("Parallel tries a young collection before a full one."),
    ERGONOMICS_FULL("The next young collection would probably not fit in old, so a full collection followed."),
    ADAPTIVE_SURVIVOR("Survivor space was resized to a padded average of what survives."),
    ADAPTIVE_THRESHOLD("The threshold moved by one, to balance the costs of young and full collections."),
    ADAPTIVE_EDEN("Eden was resized to meet the pause or throughput goal, or else to save memory."),
    ADAPTIVE_OLD("Old was resized to hold what is live and what will be promoted."),
    OVERHEAD_LIMIT("Five full collections in a row took nearly all the time and freed almost nothing."),
    YOUNG_TARGET("G1 chose the largest eden that it expects to collect within the pause goal and the free regions."),
    PREVENTIVE_COLLECTION("G1 collected early, as the survivors might not have fitted in the free regions later."),
    EAGER_RECLAIM("Dead humongous arrays of primitives were freed without waiting for marking."),
    MARKING_START("Old and humongous regions passed the initiating occupancy, so concurrent marking starts."),
    REMARK_RECLAIM("Regions in which marking found nothing live were freed."),
    MIXED_CANDIDATES("Marking chose the emptiest old regions, to be collected along with young."),
    HEAP_RESIZE("The heap was resized, by the share of time in pauses or of space that is free."),
    EVACUATION_FAILURE("No free region was left to copy into, so regions became old with their garbage in them."),
    CMS_START("Old passed the initiating occupancy, or would fill before a cycle could end, so a cycle starts."),
    CONCURRENT_MODE_FAILURE("Old ran out of room before the concurrent cycle ended, so a full collection took over."),
    FRAGMENTATION("Old had enough free bytes, but in no piece large enough."),
    METASPACE_THRESHOLD("Metaspace grew past its high-water mark, which starts at MetaspaceSize.");

    private final String sentence;

    Rule(String sentence) {
        this.sentence = sentence;
    }

    public String sentence() {
        return sentence;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
