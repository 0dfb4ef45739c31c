/** Follows samples through collections, until they die. */
@NullMarked
package dev.tenure.agent.survival;

import org.jspecify.annotations.NullMarked;
