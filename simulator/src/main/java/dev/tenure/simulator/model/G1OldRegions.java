package dev.tenure.simulator.model;

import static dev.tenure.simulator.flags.Alignment.units;

import dev.tenure.simulator.flags.Flag;
import dev.tenure.simulator.flags.Flags;
import dev.tenure.simulator.flags.Settings;
import dev.tenure.simulator.model.Allocations.LargeObject;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Predicate;

/** G1's old and humongous regions, what marking found in them, and the candidates for mixed collections. */
final class G1OldRegions {
    private static final int CLUSTERS_PER_REGION = 16;

    private static final class Region {
        final Cohort objects = new Cohort();
        long markedGarbage;
        boolean freed;

        long markedLive() {
            return objects.bytes() - markedGarbage;
        }
    }

    private final Flags flags;
    private final boolean prunes;
    private final boolean retriesFailed;
    private final long regionBytes;
    private final List<Region> regions = new ArrayList<>();
    private final List<LargeObject> humongous = new ArrayList<>();
    private final Deque<Region> candidates = new ArrayDeque<>();
    private final Deque<Region> retained = new ArrayDeque<>();
    private Region current = new Region();
    private long tail;
    private long oldBytes;
    private long humongousBytes;
    private int humongousRegions;
    private int leastPerMixed;
    private long markedAt;

    G1OldRegions(Settings settings) {
        flags = settings.flags();
        prunes = settings.jdk() >= 17;
        retriesFailed = settings.jdk() >= 22;
        regionBytes = settings.sizes().regionBytes();
    }

    int regions() {
        return regions.size() + humongousRegions;
    }

    long used() {
        return oldBytes + humongousBytes;
    }

    /** The room left in the region that is being filled. */
    long tail() {
        return tail;
    }

    /**
     * Fills regions with objects in the order of their references, which mixes their births. Neighbours still tend to
     * die together, so it is clusters that are shuffled, whatever the samples' weights.
     */
    void placeMixed(Cohort objects, SplittableRandom random) {
        Cohort clusters = new Cohort();
        for (int i = 0; i < objects.count(); i++) {
            long step = Math.max(clusterBytes(), objects.size(i));
            for (long left = objects.bytes(i); left > 0; left -= step) {
                clusters.add(objects, i, Math.min(left, step));
            }
        }
        clusters.shuffle(random);
        place(clusters);
    }

    long clusterBytes() {
        return regionBytes / CLUSTERS_PER_REGION;
    }

    /** Fills regions with parcels, in their order. */
    void place(Cohort objects) {
        for (int i = 0; i < objects.count(); i++) {
            for (long left = objects.bytes(i); left > 0; ) {
                if (tail == 0) {
                    current = new Region();
                    regions.add(current);
                    tail = regionBytes;
                }
                long part = Math.min(left, tail);
                current.objects.add(objects, i, part);
                tail -= part;
                left -= part;
            }
        }
        oldBytes += objects.bytes();
    }

    /** Makes old regions of those that an evacuation failed to empty: the objects stay, spread among garbage. */
    void retain(Cohort stranded, int regionCount, long now) {
        Cohort spread = new Cohort();
        long garbage = Math.max(0, regionCount * regionBytes - stranded.bytes());
        for (int i = 0; i < stranded.count(); i++) {
            spread.add(stranded, i, stranded.bytes(i));
            spread.addGarbage((long) ((double) garbage * stranded.bytes(i) / stranded.bytes()));
        }
        tail = 0;
        int first = regions.size();
        place(spread);
        tail = 0;
        for (Region region : regions.subList(first, regions.size())) {
            region.markedGarbage = region.objects.bytes() - region.objects.liveBytes(now);
            if (retriesFailed && isWorthEvacuating(region)) {
                retained.add(region);
            }
        }
    }

    /** Empties the regions that an evacuation left, as far as there is room for their live objects. */
    void takeRetained(long now, long room, Cohort live) {
        while (!retained.isEmpty() && live.bytes() + retained.getFirst().markedLive() <= room) {
            take(retained.removeFirst(), now, live);
        }
        regions.removeIf(region -> region.freed);
    }

    private void take(Region region, long now, Cohort live) {
        live.addLive(region.objects, now);
        free(region);
    }

    private boolean isWorthEvacuating(Region region) {
        return region.markedGarbage > 0
                && region.markedLive() < regionBytes * flags.share(Flag.G1MixedGCLiveThresholdPercent);
    }

    int regionsFor(LargeObject object) {
        return (int) units(object.bytes(), regionBytes);
    }

    void add(LargeObject object) {
        humongous.add(object);
        humongousBytes += object.bytes();
        humongousRegions += regionsFor(object);
    }

    /** Frees the dead humongous arrays of primitives, and returns how many regions they had. */
    int reclaimEagerly(long now) {
        return freeHumongous(object -> object.primitiveArray() && object.death() <= now);
    }

    /** Takes marking's snapshot: whatever is live now, or comes later, counts as live. Returns the work. */
    double mark(long now) {
        markedAt = now;
        double work = 0;
        for (Region region : regions) {
            region.markedGarbage = 0;
            for (int i = 0; i < region.objects.count(); i++) {
                if (region.objects.death(i) <= now) {
                    region.markedGarbage += region.objects.bytes(i);
                } else {
                    work += region.objects.scanWork(i);
                }
            }
        }
        return work;
    }

    long markedAt() {
        return markedAt;
    }

    /** Frees the regions in which marking found nothing live, and returns whether there were any. */
    boolean reclaimUnmarked() {
        int before = regions();
        regions.stream().filter(region -> region.markedLive() == 0).forEach(this::free);
        retained.removeIf(region -> region.freed);
        regions.removeIf(region -> region.freed);
        freeHumongous(object -> object.death() <= markedAt);
        return regions() < before;
    }

    /** Lines up the emptiest regions, less the fullest of them, whose garbage G1HeapWastePercent tolerates. */
    void chooseCandidates(long committedBytes) {
        candidates.clear();
        retained.clear();
        regions.stream()
                .filter(this::isWorthEvacuating)
                .sorted(Comparator.comparingLong(Region::markedLive))
                .forEach(candidates::add);
        long pauses = Math.max(1, flags.get(Flag.G1MixedGCCountTarget));
        leastPerMixed = (int) units(candidates.size(), pauses);
        double tolerated = committedBytes * flags.share(Flag.G1HeapWastePercent);
        while (candidates.size() > (prunes ? leastPerMixed : 0)) {
            tolerated -= (double) (regionBytes - candidates.getLast().markedLive());
            if (tolerated < 0) {
                break;
            }
            candidates.removeLast();
        }
        if (prunes) {
            leastPerMixed = (int) units(candidates.size(), pauses);
        }
    }

    boolean hasCandidates() {
        return !candidates.isEmpty();
    }

    /** The live bytes of the fewest regions that the next mixed pause must take. */
    long leastMixedBytes() {
        return candidates.stream()
                .limit(leastPerMixed)
                .mapToLong(Region::markedLive)
                .sum();
    }

    /**
     * Empties the next candidates: the least number, and more while a budget lasts.
     *
     * @param live receives their live objects
     */
    void takeCandidates(long now, int committed, double budgetBytes, long room, Cohort live) {
        double most = Math.ceil(committed * flags.share(Flag.G1OldCSetRegionThresholdPercent));
        double left = budgetBytes;
        for (int taken = 0; hasCandidates(); taken++) {
            left -= (double) candidates.getFirst().markedLive();
            if (taken >= leastPerMixed && (taken >= most || left < 0)) {
                break;
            }
            Region region = candidates.removeFirst();
            // Without room the evacuation fails, and the region stays as it is.
            if (live.bytes() + region.objects.liveBytes(now) <= room) {
                take(region, now, live);
            }
        }
        regions.removeIf(region -> region.freed);
    }

    /** Empties every old region and frees dead humongous objects, for a full collection. Returns what is live. */
    Cohort takeAll(long now) {
        Cohort live = new Cohort();
        regions.forEach(region -> take(region, now, live));
        regions.clear();
        candidates.clear();
        retained.clear();
        freeHumongous(object -> object.death() <= now);
        return live;
    }

    @SuppressWarnings("ReferenceEquality")
    private void free(Region region) {
        region.freed = true;
        oldBytes -= region.objects.bytes();
        if (region == current) {
            tail = 0;
        }
    }

    private int freeHumongous(Predicate<LargeObject> dead) {
        int before = humongousRegions;
        for (LargeObject object : humongous) {
            if (dead.test(object)) {
                humongousBytes -= object.bytes();
                humongousRegions -= regionsFor(object);
            }
        }
        humongous.removeIf(dead);
        return before - humongousRegions;
    }
}
