package dev.tenure.simulator.model;

/**
 * A promoted object keeps what it refers to alive in young, even after it dies. Samples do not show references, so a
 * share of the survivors is taken to be held, by how much was promoted from among them.
 */
public final class Nepotism {
    // Overflow cuts through structures at random, while age mostly promotes them whole. One fit for all programs.
    private static final double HELD_BY_OVERFLOW = 0.6;
    private static final double HELD_BY_AGED = 0.2;

    private Nepotism() {}

    /** From the bytes that a young collection kept in survivor space, had no room for there, and promoted by age. */
    public static double heldShare(double survived, double overflowed, double aged) {
        return HELD_BY_OVERFLOW * overflowed / Math.max(1, survived + overflowed)
                + HELD_BY_AGED * aged / Math.max(1, survived + overflowed + aged);
    }
}
