package dev.tenure.analysis.run;

import dev.tenure.recording.event.Allocation;
import dev.tenure.recording.event.Death;
import dev.tenure.recording.event.Promotion;
import dev.tenure.recording.event.Unfollowed;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The samples and what was seen of each, in columns, as there may be millions. An index is a sample's id. A table does
 * not change once it is loaded: a {@link SampleRevision} makes a corrected copy.
 */
public final class SampleTable {
    /** The collection at which something was seen that was not. */
    public static final int NEVER = Integer.MAX_VALUE;

    private static final List<Allocation.Placement> PLACEMENTS = List.of(Allocation.Placement.values());
    private static final int ELIMINATED = PLACEMENTS.indexOf(Allocation.Placement.ELIMINATED);
    private static final int HUMONGOUS = PLACEMENTS.indexOf(Allocation.Placement.HUMONGOUS);
    private static final List<Promotion.Route> ROUTES = List.of(Promotion.Route.values());

    private int count;
    private long[] millis = new long[0];
    private long[] sizes = new long[0];
    private long[] weights = new long[0];
    private int[] bornAfter = new int[0];
    private int[] originOf = new int[0];
    private int[] threads = new int[0];
    private int[] aliveAt = new int[0];
    private int[] deadBy = new int[0];
    private int[] promotedAt = new int[0];
    private byte[] placements = new byte[0];
    private byte[] lengthBits = new byte[0];
    private byte[] routes = new byte[0];
    private byte[] ages = new byte[0];
    private final Origins origins;
    private final BitSet unfollowed = new BitSet();

    SampleTable() {
        origins = new Origins();
    }

    /** Copies what was seen of the samples, and shares the columns that describe their allocation. */
    SampleTable(SampleTable original) {
        count = original.count;
        millis = original.millis;
        sizes = original.sizes;
        weights = original.weights;
        bornAfter = original.bornAfter;
        originOf = original.originOf;
        threads = original.threads;
        placements = original.placements;
        lengthBits = original.lengthBits;
        origins = original.origins;
        aliveAt = original.aliveAt.clone();
        deadBy = original.deadBy.clone();
        promotedAt = original.promotedAt.clone();
        routes = original.routes.clone();
        ages = original.ages.clone();
        unfollowed.or(original.unfollowed);
    }

    public int count() {
        return count;
    }

    public long millis(int sample) {
        return millis[sample];
    }

    public long size(int sample) {
        return sizes[sample];
    }

    public long weight(int sample) {
        return weights[sample];
    }

    /** As {@link Allocation#lengthBits}. */
    public int lengthBits(int sample) {
        return lengthBits[sample];
    }

    public int bornAfter(int sample) {
        return bornAfter[sample];
    }

    public int type(int sample) {
        return origins.type(originOf[sample]);
    }

    public int stack(int sample) {
        return origins.stack(originOf[sample]);
    }

    /** Its number in {@link #origins}. */
    public int origin(int sample) {
        return originOf[sample];
    }

    public Origins origins() {
        return origins;
    }

    public int thread(int sample) {
        return threads[sample];
    }

    public boolean isEliminated(int sample) {
        return placements[sample] == ELIMINATED;
    }

    public boolean isHumongous(int sample) {
        return placements[sample] == HUMONGOUS;
    }

    /** The last collection that found it alive; {@link #bornAfter} if none did. */
    public int aliveAt(int sample) {
        return aliveAt[sample];
    }

    /** The first collection at which it is known to have been dead, or {@link #NEVER}. */
    public int deadBy(int sample) {
        return deadBy[sample];
    }

    /** Whether the agent let go of it after {@link #aliveAt}, so that its fate from there on is unknown. */
    public boolean isUnfollowed(int sample) {
        return unfollowed.get(sample);
    }

    /** As {@link Promotion#collection}, or {@link #NEVER}. */
    public int promotedAt(int sample) {
        return promotedAt[sample];
    }

    /** How it got to old; null if it did not, or is humongous. */
    public Promotion.@Nullable Route route(int sample) {
        return promotedAt[sample] == NEVER ? null : ROUTES.get(routes[sample]);
    }

    /** The young collections that it survived before the one that promoted it. */
    public int promotionAge(int sample) {
        return ages[sample];
    }

    /** The ids are those of {@link Symbols}, and replace the event's own. */
    void add(Allocation allocation, int type, int stack, int thread) {
        if (count == millis.length) {
            resize(1024 + count + count / 2);
        }
        millis[count] = allocation.millis();
        sizes[count] = allocation.size();
        weights[count] = allocation.weight();
        bornAfter[count] = allocation.bornAfter();
        originOf[count] = origins.number(stack, type);
        threads[count] = thread;
        placements[count] = (byte) PLACEMENTS.indexOf(allocation.placement());
        lengthBits[count] = (byte) allocation.lengthBits();
        aliveAt[count] = allocation.bornAfter();
        deadBy[count] = NEVER;
        promotedAt[count] = NEVER;
        count++;
    }

    void add(Death death) {
        seenAlive(death.sample(), death.aliveAt());
        deadBy[death.sample()] = Math.max(death.deadBy(), aliveAt[death.sample()] + 1);
    }

    void add(Promotion promotion) {
        seenAlive(promotion.sample(), promotion.aliveAt());
        promotedAt[promotion.sample()] = promotion.collection();
        routes[promotion.sample()] = (byte) ROUTES.indexOf(promotion.route());
        ages[promotion.sample()] = (byte) Math.max(0, Math.min(promotion.age(), Byte.MAX_VALUE));
    }

    void add(Unfollowed release) {
        seenAlive(release.sample(), release.aliveAt());
        unfollowed.set(release.sample());
    }

    void forgetSightings(int sample) {
        aliveAt[sample] = bornAfter[sample];
        unfollowed.set(sample);
    }

    void forgetPromotion(int sample) {
        deadBy[sample] = Math.min(deadBy[sample], promotedAt[sample]);
        promotedAt[sample] = NEVER;
    }

    void seenAlive(int sample, int collection) {
        aliveAt[sample] = Math.max(aliveAt[sample], collection);
    }

    /** Copying takes as much memory again for a moment, so a little spare room stays. */
    void trim() {
        if (millis.length > count + count / 8) {
            resize(count);
        }
    }

    void resize(int capacity) {
        millis = Arrays.copyOf(millis, capacity);
        sizes = Arrays.copyOf(sizes, capacity);
        weights = Arrays.copyOf(weights, capacity);
        bornAfter = Arrays.copyOf(bornAfter, capacity);
        originOf = Arrays.copyOf(originOf, capacity);
        threads = Arrays.copyOf(threads, capacity);
        aliveAt = Arrays.copyOf(aliveAt, capacity);
        deadBy = Arrays.copyOf(deadBy, capacity);
        promotedAt = Arrays.copyOf(promotedAt, capacity);
        placements = Arrays.copyOf(placements, capacity);
        lengthBits = Arrays.copyOf(lengthBits, capacity);
        routes = Arrays.copyOf(routes, capacity);
        ages = Arrays.copyOf(ages, capacity);
    }
}
