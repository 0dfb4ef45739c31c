/** JVM flags, and the heap that HotSpot's ergonomics make of them. */
@NullMarked
package dev.tenure.simulator.flags;

import org.jspecify.annotations.NullMarked;
