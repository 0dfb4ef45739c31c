/** Replays a trace of weighted objects through a model of one of HotSpot's collectors. */
@NullMarked
package dev.tenure.simulator;

import org.jspecify.annotations.NullMarked;
