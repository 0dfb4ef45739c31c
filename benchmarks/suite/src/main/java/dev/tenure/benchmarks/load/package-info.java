/** Paced, checked load for the servers. */
@NullMarked
package dev.tenure.benchmarks.load;

import org.jspecify.annotations.NullMarked;
