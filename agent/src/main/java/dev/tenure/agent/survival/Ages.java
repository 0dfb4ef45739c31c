package dev.tenure.agent.survival;

import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/**
 * The age in an object's header: bits 3 to 6 of the mark word, with compact headers too. It rises with each copy
 * into survivor space, and stands still from the collection that promotes the object.
 */
final class Ages {
    static final int UNKNOWN = -1;
    static final int MAX = 15;

    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    private static final long REFERENT = UNSAFE.objectFieldOffset(Reference.class, "referent");
    private static final int SHIFT = 3;
    private static final long LOCK_BITS = 3;
    private static final long UNLOCKED = 1;

    private Ages() {}

    /** Unknown while the object is locked, as its header may then be elsewhere. */
    static int of(Object object) {
        long mark = UNSAFE.getLongVolatile(object, 0);
        return (mark & LOCK_BITS) == UNLOCKED ? (int) (mark >>> SHIFT) & MAX : UNKNOWN;
    }

    /**
     * A reference that the next young collection will promote. G1's marking takes a young reference for a strong
     * one, so an old object's death would go unseen until the reference had aged.
     */
    static PhantomReference<Object> tenuredReference(@Nullable Object referent) {
        return tenured(new PhantomReference<>(referent, null));
    }

    /** Gives an object the greatest age. Only the headers of our own are written. */
    static <T> T tenured(T own) {
        long mark;
        do {
            mark = UNSAFE.getLongVolatile(own, 0);
        } while (!UNSAFE.compareAndSetLong(own, 0, mark, mark | (long) MAX << SHIFT));
        return own;
    }

    /**
     * What a reference points at. They are phantom because a weak one is cleared before finalization, while the
     * object is still copied and promoted.
     */
    static @Nullable Object referent(PhantomReference<Object> reference) {
        return UNSAFE.getReferenceVolatile(reference, REFERENT);
    }

    /** Points a reference that was made empty at its object. */
    static void aim(PhantomReference<Object> empty, Object referent) {
        UNSAFE.putReference(empty, REFERENT, referent);
    }
}
