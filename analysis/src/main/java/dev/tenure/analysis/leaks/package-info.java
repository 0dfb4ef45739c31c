/** Tells a leak from a cache that is warming up, and from garbage that has not been collected yet. */
@NullMarked
package dev.tenure.analysis.leaks;

import org.jspecify.annotations.NullMarked;
