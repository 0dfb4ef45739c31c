/** Chooses allocations and describes them, on the application's threads. */
@NullMarked
package dev.tenure.agent.sampling;

import org.jspecify.annotations.NullMarked;
