/** Turns a recorded run into the traces that the simulator replays. */
@NullMarked
package dev.tenure.analysis.trace;

import org.jspecify.annotations.NullMarked;
