package dev.tenure.analysis.site;

import java.util.Locale;

/**
 * The age that some share of a group's bytes does not outlive.
 *
 * @param collections how many young and full collections pass in that time
 */
public record Lifetime(double millis, int collections, Bound bound) {

    /** How the figure relates to the truth. */
    public enum Bound {
        ABOUT,
        /** Many of the objects were never seen to die. */
        AT_LEAST,
        /** None was ever seen alive. */
        AT_MOST;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }
}
