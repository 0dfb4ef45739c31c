/** Counts and times the calls of chosen methods. Nothing here is loaded unless a pattern is given. */
@NullMarked
package dev.tenure.agent.calls;

import org.jspecify.annotations.NullMarked;
