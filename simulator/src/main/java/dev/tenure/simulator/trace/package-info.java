/** What a program allocated and for how long, independent of any collector. */
@NullMarked
package dev.tenure.simulator.trace;

import org.jspecify.annotations.NullMarked;
