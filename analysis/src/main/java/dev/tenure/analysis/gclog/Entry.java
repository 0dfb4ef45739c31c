package dev.tenure.analysis.gclog;

import dev.tenure.analysis.history.Change;
import dev.tenure.analysis.history.GcEvent.Kind;
import dev.tenure.analysis.history.Observation;
import org.jspecify.annotations.Nullable;

/** What the log says about one event, filled in as its lines are read. */
final class Entry extends Observation {
    record Identity(long id, String name, double millis, double endMillis) {}

    private static final int AGES = 15;

    Stamp end = Stamp.NONE;

    /** The stamp of the JVM's first line, if that came since the last entry. */
    @Nullable
    Stamp launch;

    boolean firstInFile;

    /** It may come on top of a failed promotion, and belongs to the full collection that follows that. */
    boolean concurrentModeFailed;

    /** Takes a line of the tenuring distribution, which both formats spell alike. */
    boolean readTenuring(String line, int at) {
        if (line.startsWith("Desired survivor size ", at)) {
            desiredSurvivorBytes = Figures.sizeAfter(line, "Desired survivor size");
            nextThreshold = (int) Figures.sizeAfter(line, "new threshold");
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
