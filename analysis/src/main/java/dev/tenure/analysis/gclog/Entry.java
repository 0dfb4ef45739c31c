package dev.tenure.analysis.gclog;

import dev.tenure.analysis.history.Change;
import dev.tenure.analysis.history.GcEvent.Kind;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What the log says about one event, filled in as its lines are read. A number that it does not give is -1. */
final class Entry {
    record Identity(long id, String name, double millis, double endMillis) {}

    private static final int AGES = 15;
    private static final long[] NO_AGES = {};

    long id = -1;
    Kind kind = Kind.PHASE;
    String name = "";
    String cause = "";
    String failure = "";
    String collector = "";
    Stamp end = Stamp.NONE;
    double millis;

    /** The stamp of the JVM's first line, if that came since the last entry. */
    @Nullable
    Stamp launch;

    boolean firstInFile;

    /** It may come on top of a failed promotion, and belongs to the full collection that follows that. */
    boolean concurrentModeFailed;

    @Nullable
    Change heap;

    @Nullable
    Change young;

    @Nullable
    Change survivor;

    @Nullable
    Change old;

    @Nullable
    Change humongous;

    @Nullable
    Change metaspace;

    /** The step in which the generations' sizes are given, where that is a whole region. */
    long regionBytes;

    int newThreshold = -1;
    int maxThreshold = -1;
    long desiredSurvivorBytes = -1;
    long[] bytesByAge = NO_AGES;

    /** Takes a line of the tenuring distribution, which both formats spell alike. */
    boolean readTenuring(String line, int at) {
        if (line.startsWith("Desired survivor size ", at)) {
            desiredSurvivorBytes = Figures.sizeAfter(line, "Desired survivor size");
            newThreshold = (int) Figures.sizeAfter(line, "new threshold");
            maxThreshold = (int) Math.max(Figures.sizeAfter(line, "(max"), Figures.sizeAfter(line, "(max threshold"));
            return true;
        }
        if (!line.startsWith("- age ", at)) {
            return false;
        }
        int age = (int) Figures.number(line, at + "- age".length());
        long bytes = (long) Figures.number(line, line.indexOf(':', at) + 1);
        if (age > 0 && age <= AGES && bytes >= 0) {
            bytesByAge = bytesByAge.length == 0 ? new long[AGES] : bytesByAge;
            bytesByAge[age - 1] = bytes;
        }
        return true;
    }

    /** Where one of heap, young and old is missing, or rounded to megabytes, the other two give it. */
    void completeSpaces() {
        if (young != null && old != null && regionBytes == 0) {
            heap = young.plus(old);
        } else if (heap != null && young != null && old == null) {
            old = heap.minus(young);
        } else if (heap != null && young == null && old != null) {
            young = heap.minus(old);
        }
    }

    /**
     * Takes over the sizes from the young collection that gave up and ran this full one, as JDK 11 and older log it:
     * one pause, with the time of both and the sizes of the whole.
     */
    void takeOver(Entry attempt) {
        young = attempt.young;
        old = attempt.old;
        metaspace = attempt.metaspace;
        launch = null;
        attempt.millis = Math.max(0, attempt.millis - millis);
        attempt.end = attempt.end.plus(-millis);
        attempt.completeSpaces();
        heap = attempt.heap == null ? heap : attempt.heap;
        attempt.heap = unchanged(heap);
        attempt.young = unchanged(attempt.young);
        attempt.old = unchanged(attempt.old);
        attempt.metaspace = null;
    }

    /**
     * Serial before JDK 25 logs the generations only once for a young collection and the full one that follows at
     * once. The heap's size between the two, in whole megabytes, shows what the young one promoted.
     */
    void splitWith(Entry full, long survivorsBefore) {
        if (heap == null || full.young == null || full.old == null || heap.growth() >= 0) {
            return;
        }
        long survivors = bytesByAge.length > 0 ? Arrays.stream(bytesByAge).sum() : survivorsBefore;
        long between = Math.max(full.old.before(), heap.after() + (1 << 19) - survivors);
        young = new Change(full.young.before(), survivors, -1, full.young.capacityBefore());
        old = new Change(full.old.before(), between, -1, full.old.capacity());
        full.young = new Change(survivors, full.young.after(), -1, full.young.capacity());
        full.old = new Change(between, full.old.after(), -1, full.old.capacity());
        if (full.survivor != null) {
            survivor = new Change(full.survivor.before(), survivors, -1, full.survivor.capacityBefore());
            full.survivor = new Change(survivors, full.survivor.after(), -1, full.survivor.capacity());
        }
        completeSpaces();
        full.completeSpaces();
    }

    private static @Nullable Change unchanged(@Nullable Change space) {
        return space == null ? null : new Change(space.before(), space.before(), -1, space.capacity());
    }

    /** Whether this is the same event again, as when a log went to two outputs that were merged. */
    boolean repeats(Entry other) {
        return id == other.id && isIdentifiable() && identity().equals(other.identity());
    }

    /**
     * Whether this is a pause that was read before, however the copy was cut: it may have lost its stamp, or the full
     * collection that it encloses.
     */
    boolean isPartOf(Entry earlier) {
        if (id >= 0 && kind.isCollection() && earlier.kind.isCollection()) {
            return id == earlier.id || (earlier.kind == Kind.FULL && id == earlier.id - 1);
        }
        return id == earlier.id && name.equals(earlier.name) && millis == earlier.millis;
    }

    /** Without a number or a stamp, two events may look alike. */
    boolean isIdentifiable() {
        return id >= 0 || !Double.isNaN(end.millis());
    }

    Identity identity() {
        return new Identity(id, name, millis, end.millis());
    }
}
