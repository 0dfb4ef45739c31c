/** Answers requests about a live JVM's objects: the layout of a class, and all that a static field holds. */
@NullMarked
package dev.tenure.agent.footprint;

import org.jspecify.annotations.NullMarked;
